/* What a proof prints its input with. `i` counts from 0. */
#define line(...) (printf(__VA_ARGS__), putchar('\n'))
#define lines(n, ...) rep(i, 0, n) line(__VA_ARGS__)
#define list(n, value) rep(i, 0, n) printf("%lld%c", (ll)(value), i + 1 < (n) ? ' ' : '\n')
#define text(n, letter) { rep(i, 0, n) putchar(letter); putchar('\n'); }
