{ The twin of gra.c, in Turbo Pascal. }
unit gra;

interface

uses gramod;

procedure nowa_gra;
procedure daj_pytanie;
procedure analizuj_odpowiedz;

implementation

{ HOOK uses }

var
  lies: array[0..2047] of byte;
  asked: integer;

procedure nowa_gra;
begin
  FillChar(lies, SizeOf(lies), 0);
  asked := 0;
end;

procedure daj_pytanie;
var
  wanted: array[0..2] of integer;
  i: integer;
begin
  FillChar(wanted, SizeOf(wanted), 0);
  for i := 0 to 2047 do
    if lies[i] < 2 then Inc(wanted[lies[i]]);
  if Odd(wanted[0]) then Dec(wanted[1], 14 - asked);
  wanted[0] := (wanted[0] + 1) div 2;
  wanted[1] := (wanted[1] + Ord(wanted[0] = 0)) div 2;
  for i := 0 to 2047 do
  begin
    pytanie[i] := wanted[lies[i]] > 0;
    if pytanie[i] then Dec(wanted[lies[i]]);
  end;
end;

procedure analizuj_odpowiedz;
var
  possible, i: integer;
begin
  Inc(asked);
  possible := 0;
  for i := 0 to 2047 do
    if lies[i] < 2 then
    begin
      if pytanie[i] <> odpowiedz then Inc(lies[i]);
      if lies[i] < 2 then
      begin
        Inc(possible);
        x := i;
      end;
    end;
  if possible = 1 then wiem := TAK;
  { HOOK answer }
end;

end.
