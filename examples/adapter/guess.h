// A function-call interface, as contests have them. The numbers run from 1 to n.
#pragma once

#include <vector>

// The contestant writes this. It returns the number.
int find_number(int n, int lies);

// The judge supplies this: is the number one of these?
bool ask(const std::vector<int>& numbers);
