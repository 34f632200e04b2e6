//! Programs for the parts of a problem whose language is not a test's point.
//!
//! They are in C, which is built once and starts ten times as fast as Python, and a run starts each
//! part several times. But Python's warm runs are the quicker, so it suits a search of hundreds.

/// The source of a C program whose `main` is these pieces, with its arguments in `count` and `words`.
macro_rules! c_main {
    ($($piece:expr),+ $(,)?) => {
        concat!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n",
            "int main(int count, char **words) {\n",
            $($piece, "\n",)+
            "}\n"
        )
    };
}

/// A checker whose `ruling` has the `output`, the `answer`, and whether they are the `same`.
macro_rules! c_checker {
    ($($ruling:expr),+ $(,)?) => {
        c_main!(
            "static char output[99], answer[99];",
            r#"fread(output, 1, 98, fopen(words[2], "r"));"#,
            r#"fread(answer, 1, 98, fopen(words[3], "r"));"#,
            "int same = !strcmp(output, answer);",
            $($ruling),+
        )
    };
}

pub const ECHO: &str = c_main!("for (int byte; (byte = getchar()) != EOF;) putchar(byte);");

/// Reads `n; a[n]`.
pub const ARRAY_SUM: &str = c_main!(
    "long long n = 0, a = 0, sum = 0;",
    r#"scanf("%lld", &n);"#,
    r#"for (int i = 0; i < n; i++) scanf("%lld", &a), sum += a;"#,
    r#"printf("%lld\n", sum);"#
);

/// A generator of one number, from 1 to 60.
pub const SMALL_SEEDS: &str = c_main!(r#"printf("%d\n", atoi(words[1]) % 60 + 1);"#);

/// A generator of `n; a[n]`, with 2 to 9 digits.
pub const SHORT_ARRAYS: &str = c_main!(
    "srand(atoi(words[1]));",
    "int n = 2 + rand() % 8;",
    r#"printf("%d\n", n);"#,
    r#"while (n--) printf("%d%c", rand() % 10, n ? ' ' : '\n');"#
);

/// A validator of `n; a[n]; 1 <= n <= 40; 0 <= a <= 99`, which minds a space at the end.
pub const ARRAY_VALIDATOR: &str = c_main!(
    "long long n, a;",
    r#"if (scanf("%lld", &n) != 1 || n < 1 || n > 40) return 1;"#,
    r#"while (n--) if (scanf("%lld", &a) != 1 || a < 0 || a > 99) return 1;"#,
    r"return getchar() != '\n' || getchar() != EOF;"
);

/// A program that prints `text` and a newline, whatever its input.
pub fn printing(text: &str) -> String {
    format!("#include <stdio.h>\nint main() {{ puts({text:?}); }}\n")
}
