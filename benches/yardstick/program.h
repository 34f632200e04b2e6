/* Stands at the top of every program of the yardstick. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef long long ll;
#define rep(i, from, to) for (int i = (from); i < (to); i++)
static inline ll rd(void) { ll x = 0; return scanf("%lld", &x) == 1 ? x : 0; }
static inline void out(ll x) { printf("%lld\n", x); }
static inline ll min(ll a, ll b) { return a < b ? a : b; }
static inline ll max(ll a, ll b) { return a > b ? a : b; }
static inline int rising(const void *a, const void *b) { return (*(ll *)a > *(ll *)b) - (*(ll *)a < *(ll *)b); }
static inline void sort(ll *a, int n) { qsort(a, n, sizeof *a, rising); }
