{ Gra Ulama: fill in the three procedures, and hand in this file alone. }
unit gra;

interface

procedure nowa_gra;
procedure daj_pytanie;
procedure analizuj_odpowiedz;

implementation

uses gramod;

{ A game begins. }
procedure nowa_gra;
begin
end;

{ Set pytanie[i] to TAK for each i in the question, and to NIE for the others. }
procedure daj_pytanie;
begin
end;

{ Read odpowiedz. If the number is known, set wiem to TAK and x to the number. }
procedure analizuj_odpowiedz;
begin
end;

end.
