{ The twin of supervisor.c, which has the comments. }
program supervisor;
{$mode objfpc}{$R-}{$Q-}

uses BaseUnix, gramod, gra;

const
  AllNumbers = 2048;
  Depths = 1024;
  Orders = 4;
  Stream = 3;

var
  numbers, lies, fixed, depthLimit, batch, known, depth, unsent, buffered: longint;
  line: array[0..Depths - 1] of char;
  asked, lives: array[0..Depths - 1, 0..AllNumbers - 1] of byte;
  maySayNo: array[0..Depths - 1] of boolean;
  buffer: array[0..65535] of byte;

procedure FlushAll;
var
  sent, written: longint;
begin
  {$I-} System.Flush(output); InOutRes := 0;
  sent := 0;
  while sent < buffered do
  begin
    written := FpWrite(Stream, @buffer[sent], buffered - sent);
    if written < 0 then Halt(2);
    Inc(sent, written);
  end;
  buffered := 0;
end;

procedure Put(value: byte);
begin
  if buffered = SizeOf(buffer) then FlushAll;
  buffer[buffered] := value;
  Inc(buffered);
end;

function Get: char;
begin
  if FpRead(Orders, @Result, 1) <> 1 then Halt(0);
end;

function GetNumber: longint;
var
  digit: char;
begin
  Result := 0;
  repeat
    digit := Get;
    if digit <> ' ' then Result := 10 * Result + Ord(digit) - Ord('0');
  until digit = ' ';
end;

function IsLegal(depth: longint; answer: char): boolean;
var
  i: longint;
  before, question, after: PByte;
begin
  Result := false;
  before := @lives[depth];
  question := @asked[depth];
  after := @lives[depth + 1];
  FillChar(after^, AllNumbers, 0);
  for i := 0 to AllNumbers - 1 do
    if before[i] <> 0 then
    begin
      after[i] := before[i] - Ord((question[i] = 1) <> (answer = 'Y'));
      if after[i] <> 0 then Result := true;
    end;
end;

procedure SendQuestion(depth: longint);
var
  i, bit, bits: longint;
begin
  Put(Ord('?'));
  for i := 0 to AllNumbers div 8 - 1 do
  begin
    bits := 0;
    for bit := 0 to 7 do bits := bits or Ord(asked[depth, 8 * i + bit] = 1) shl bit;
    Put(bits);
  end;
end;

function Choose(depth: longint): boolean;
begin
  if depthLimit = 0 then
  begin
    line[depth + 1] := Get;
    Exit(true);
  end;
  if depth + 1 >= depthLimit then Exit(false);
  if depth + 1 < known then Exit(true);
  if (depth + 1 = known) or (depth < fixed) then Exit(IsLegal(depth, line[depth + 1]));
  maySayNo[depth] := IsLegal(depth, 'N');
  line[depth + 1] := 'Y';
  if IsLegal(depth, 'Y') then Exit(true);
  maySayNo[depth] := false;
  line[depth + 1] := 'N';
  Result := IsLegal(depth, 'N');
end;

function PlayGame: longint;
var
  depth, i: longint;
begin
  gramod.wiem := false;
  gra.nowa_gra;
  depth := 0;
  while not (gramod.wiem and ((depth > 0) or (numbers = 1))) do
  begin
    gra.daj_pytanie;
    Put(Ord(line[depth]));
    if (depth < known) and (CompareDWord(asked[depth], gramod.pytanie, AllNumbers div 4) = 0) then
      Put(Ord('='))
    else
    begin
      Move(gramod.pytanie, asked[depth], AllNumbers);
      SendQuestion(depth);
    end;
    if batch = 0 then FlushAll;
    if not Choose(depth) then Exit(depth);
    Inc(depth);
    gramod.odpowiedz := line[depth] = 'Y';
    gra.analizuj_odpowiedz;
  end;
  Put(Ord(line[depth]));
  Put(Ord('!'));
  for i := 0 to 3 do Put(longint(gramod.x) shr (8 * i) and 255);
  Result := depth;
end;

function NextLine(depth: longint): boolean;
begin
  if depthLimit = 0 then Exit(Get = 'G');
  while (depth > fixed) and not maySayNo[depth - 1] do Dec(depth);
  if depth <= fixed then Exit(false);
  maySayNo[depth - 1] := false;
  line[depth] := 'N';
  known := depth;
  Result := true;
end;

begin
  numbers := GetNumber;
  lies := GetNumber;
  depthLimit := GetNumber;
  batch := GetNumber;
  fixed := -2;
  repeat
    Inc(fixed);
    line[fixed + 1] := Get;
  until line[fixed + 1] = #10;
  FillChar(lives[0], numbers, lies + 1);
  unsent := 0;
  repeat
    depth := PlayGame;
    Inc(unsent);
    if unsent >= batch then
    begin
      FlushAll;
      unsent := 0;
    end;
  until not NextLine(depth);
  FlushAll;
end.
