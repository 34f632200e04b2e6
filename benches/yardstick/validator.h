/* A strict reader. It names the range that a value broke, as testlib does; with TERSE it names only
   the validator's own line, as an assertion does. */
static int row = 1;
#ifdef TERSE
#define refuse(at, ...) (fprintf(stderr, "validator.c:%d: assertion failed\n", at), exit(1))
#else
#define refuse(at, ...) (fprintf(stderr, "FAIL " __VA_ARGS__), fprintf(stderr, " (stdin, line %d)\n", row), exit(3))
#endif
#define need(rule) if (!(rule)) refuse(__LINE__, "Condition failed: \"%s\"", #rule)

static char token[1 << 21];
static int read_token(int at) {
    int length = 0, c;
    while ((c = getchar_unlocked()) > ' ' && length + 1 < (int)sizeof token) token[length++] = c;
    token[length] = 0;
    ungetc(c, stdin);
    if (!length) refuse(at, "Unexpected white space or end of file - token expected");
    return length;
}
static void read_gap(int at, char gap) {
    if (getchar_unlocked() != gap) refuse(at, "Expected %s", gap == ' ' ? "space" : "EOLN");
    row += gap == '\n';
}
static ll read_int(int at, const char *name, ll low, ll high, char gap) {
    int length = read_token(at), sign = token[0] == '-', digits = length - sign;
    if (!digits || digits > 19 || (int)strspn(token + sign, "0123456789") != digits || (token[sign] == '0' && length > 1))
        refuse(at, "Expected integer, but \"%.20s\" found", token);
    ll value = atoll(token);
    if (value < low || value > high)
        refuse(at, "Integer parameter [name=%s] equals to %lld, violates the range [%lld, %lld]", name, value, low, high);
    read_gap(at, gap);
    return value;
}
static double read_real(int at, const char *name, double low, double high, int decimals, char gap) {
    int length = read_token(at);
    char *end, *point = strchr(token, '.');
    double value = strtod(token, &end);
    if (*end || (int)strspn(token, "-.0123456789") != length || (point && (int)strlen(point + 1) > decimals))
        refuse(at, "Expected strict double, but \"%.20s\" found", token);
    if (value < low || value > high)
        refuse(at, "Strict double parameter [name=%s] equals to %f, violates the range [%f, %f]", name, value, low, high);
    read_gap(at, gap);
    return value;
}
static char *read_word(int at, const char *name, const char *letters, int low, int high, char gap) {
    int length = read_token(at);
    if ((int)strspn(token, letters) != length || length < low || length > high)
        refuse(at, "Token parameter [name=%s] equals to \"%.20s\", doesn't correspond to pattern \"[%s]{%d,%d}\"", name, token, letters, low, high);
    read_gap(at, gap);
    return strdup(token);
}

#define SP ' '
#define NL '\n'
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define INT(x, low, high, gap) ll x = read_int(__LINE__, #x, low, high, gap)
#define REAL(x, low, high, decimals, gap) double x = read_real(__LINE__, #x, low, high, decimals, gap)
#define WORD(s, letters, low, high, gap) char *s = read_word(__LINE__, #s, letters, low, high, gap)
#define INTS(a, n, low, high) \
    ll *a = malloc((n) * sizeof(ll)); \
    rep(i, 0, n) a[i] = read_int(__LINE__, #a, low, high, i + 1 < (n) ? SP : NL)

static int all_differ(ll *a, int n) {
    sort(a, n);
    rep(i, 1, n) if (a[i] == a[i - 1]) return 0;
    return 1;
}
/* Joins two nodes, and says whether they were apart. */
static int joins(int u, int v) {
    static int up[1 << 20];
    while (up[u]) u = up[up[u]] ? (up[u] = up[up[u]]) : up[u];
    while (up[v]) v = up[up[v]] ? (up[v] = up[up[v]]) : up[v];
    return u != v && (up[u] = v);
}

static void validate(void);
int main(void) {
    validate();
    if (getchar() != EOF) refuse(__LINE__, "Expected EOF");
}
