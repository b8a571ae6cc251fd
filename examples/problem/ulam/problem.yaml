name: Ulam's Game
uuid: 6f0f6c1e-5d0b-4c39-9a52-20480115a7e1
license: unknown
validation: custom interactive
