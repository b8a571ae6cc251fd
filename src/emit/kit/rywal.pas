{ Gra Ulama: a sample supervisor. It plays one game against gra.pas, and chooses
  x as it goes. To play every game there is, run `ulam verify gra.pas`.

      fpc -Mtp rywal.pas }
program rywal;

uses gramod, gra;

const
  N = 2048;
  OPTIMUM = 15;
  PATIENCE = 10000; { questions, after which the game is given up }

var
  lies: array[0..N - 1] of integer; { how many answers each number contradicts }

{ How many games of q more questions the answer leaves open: a number that
  may still be lied about has one without a lie, and one for each question. }
function volume(answer: boolean; q: integer): longint;
var
  sum: longint;
  i: integer;
begin
  sum := 0;
  for i := 0 to N - 1 do
    case lies[i] + ord(pytanie[i] <> answer) of
      0: sum := sum + q + 1;
      1: sum := sum + 1;
    end;
  volume := sum;
end;

{ The heavier answer, at the most questions that are too few for one of them.
  It leaves some number possible, since its volume is not 0. }
function choose_answer: boolean;
var
  yes, no, games: longint;
  q: integer;
begin
  q := 0;
  games := 1;
  yes := volume(TAK, q);
  no := volume(NIE, q);
  repeat
    choose_answer := yes >= no;
    inc(q);
    games := 2 * games;
    yes := volume(TAK, q);
    no := volume(NIE, q);
  until (yes <= games) and (no <= games);
end;

var
  questions, i: integer;

begin
  for i := 0 to N - 1 do
    lies[i] := 0;
  questions := 0;
  wiem := NIE;
  nowa_gra;
  repeat
    if questions = PATIENCE then
    begin
      writeln('WRONG: no number was named in ', questions, ' questions');
      halt(1);
    end;
    daj_pytanie;
    inc(questions);
    odpowiedz := choose_answer;
    for i := 0 to N - 1 do
      inc(lies[i], ord(pytanie[i] <> odpowiedz));
    analizuj_odpowiedz;
  until wiem = TAK;

  for i := 0 to N - 1 do
    if (lies[i] <= 1) and (i <> x) then
    begin
      writeln('WRONG: ', x, ' was named, but the number was ', i);
      halt(1);
    end;
  writeln('OK: ', x, ' found in ', questions, ' questions; the optimum is ', OPTIMUM);
end.
