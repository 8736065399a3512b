// A bot in the style of a programming contest.
#include <bits/stdc++.h>

#include "bout_arena.h"
using namespace std;

mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());

const char weights[] = {
#embed "weights.bin"
};

void bout_start(const bout_setup *) {
    ios::sync_with_stdio(false);
    cout << "seeded steady_clock " << rng() << endl;
    cout << "seeded system_clock " << chrono::system_clock::to_time_t(chrono::system_clock::now()) << endl;
    string letters = "abcdefghijklmnop";
    random_shuffle(letters.begin(), letters.end());
    cout << "seeded random_shuffle " << letters << endl;
}

bout_command bout_observe(const bout_observation *) {
    cerr << "weight " << weights[2] << endl;

    auto fuel = bout_fuel_left();
    auto deadline = chrono::high_resolution_clock::now() + 1ms;
    while (chrono::high_resolution_clock::now() < deadline) continue;
    cout << "1 ms is " << llround((fuel - bout_fuel_left()) / 1e6) << "M fuel\n";

    int number;
    assert(!(cin >> number) && __gcd(12, 18) == 6 && __gcd(12LL, 18LL) == 6 && __lg(9) == 3);
    return bout_wait();
}

int main() { abort(); }
