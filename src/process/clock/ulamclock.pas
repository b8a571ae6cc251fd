{ Free Pascal asks the kernel for the time itself, so no preloaded library reaches it. The linker's
  option --wrap sends each call of Randomize here instead. }
unit ulamclock;
{$mode fpc}{$R-}{$Q-}

interface

implementation

uses BaseUnix;

procedure RealRandomize; external name '__real_SYSTEM_$$_RANDOMIZE';

procedure ShiftedRandomize; public name '__wrap_SYSTEM_$$_RANDOMIZE';
var
  shift: longint;
  error: word;
begin
  RealRandomize;
  Val(StrPas(FpGetEnv(PChar('ULAM_CLOCK_SHIFT'))), shift, error);
  if error = 0 then Dec(RandSeed, shift);
end;

end.
