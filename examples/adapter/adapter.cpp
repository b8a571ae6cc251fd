// Turns the interface of guess.h into the line protocol. Copy it, and change the calls to yours.
//
//     ulam verify solution.cpp --with adapter.cpp --one-based -n 1..20 --questions 11
#include <cstdlib>
#include <iostream>
#include <string>

#include "guess.h"

bool ask(const std::vector<int>& numbers) {
    std::cout << "? " << numbers.size();
    for (int number : numbers) std::cout << ' ' << number;
    std::cout << std::endl;
    std::string answer;
    if (!(std::cin >> answer)) std::exit(0);
    return answer == "YES";
}

int main() {
    int n, lies;
    // If solutions may rely on fresh global variables, make this an `if`: each game then gets a new process.
    while (std::cin >> n >> lies) {
        int number = find_number(n, lies);
        std::cout << "! " << number << std::endl;
    }
}
