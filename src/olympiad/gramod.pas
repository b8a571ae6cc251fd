{ Gra Ulama: the variables through which the module and the supervisor talk. }
unit gramod;

interface

const
  TAK = TRUE;
  NIE = FALSE;

var
  pytanie: array[0..2047] of boolean; { i is in the question exactly when pytanie[i] = TAK }
  odpowiedz: boolean;                 { the last answer }
  wiem: boolean;                      { set it to TAK in analizuj_odpowiedz to end the game }
  x: integer;                         { the number found }

implementation

end.
