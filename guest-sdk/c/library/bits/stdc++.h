// The C++ standard library in one include, as contest programs expect from GCC. The compiler here is clang.
#ifndef BOUT_BITS_STDCXX_H
#define BOUT_BITS_STDCXX_H

#ifndef __cplusplus
#error "<bits/stdc++.h> is for C++; give this file a name that ends in .cpp"
#elif __has_include_next(<bits/stdc++.h>)
// A native build with GCC's library, which has its own.
#pragma GCC system_header
#include_next <bits/stdc++.h>
#else

#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>

#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bit>
#include <bitset>
#include <charconv>
#include <chrono>
#include <compare>
#include <complex>
#include <concepts>
#include <deque>
#include <exception>
#include <expected>
#include <format>
#include <forward_list>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numbers>
#include <numeric>
#include <optional>
#include <ostream>
#include <print>
#include <queue>
#include <random>
#include <ranges>
#include <ratio>
#include <regex>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>

// What contest programs use from GCC's library, and clang's lacks.
namespace std {

// clang's own __gcd refuses signed numbers.
constexpr int __gcd(int a, int b) { return b ? __gcd(b, a % b) : a; }
constexpr long __gcd(long a, long b) { return b ? __gcd(b, a % b) : a; }
constexpr long long __gcd(long long a, long long b) { return b ? __gcd(b, a % b) : a; }

template <class Integer> constexpr Integer __lg(Integer n) { return 63 - __builtin_clzll(n); }

#if __cplusplus >= 201703L
template <class Iterator> void random_shuffle(Iterator first, Iterator last) {
    shuffle(first, last, minstd_rand(rand()));
}
#endif

} // namespace std

#endif
#endif
