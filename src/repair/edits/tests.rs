use super::*;
use crate::judge::Task;
use crate::model::Outcome;
use crate::repair::syntax::Grammar::{self, C, Cpp, Java, Python};

/// The clues of a run on `input` that printed `actual`.
fn clues(input: &str, expected: &str, actual: &str) -> Clues {
    let task = Task {
        input: input.into(),
        expected: Some(expected.into()),
    };
    Clues::of_run(&task, &Outcome::printed(actual.into()), &[])
}

fn mutants(grammar: Grammar, source: &str, clues: &Clues) -> Vec<Mutant> {
    mutants_of(
        &Syntax::parse(source, grammar).unwrap(),
        clues,
        &Profile::default(),
    )
}

fn texts(grammar: Grammar, source: &str, clues: &Clues) -> Vec<String> {
    let all = mutants(grammar, source, clues);
    all.iter().map(|mutant| mutant.applied_to(source)).collect()
}

/// Where the mutant that has `new` for `old` stands among all.
#[track_caller]
fn rank(grammar: Grammar, source: &str, clues: &Clues, old: &str, new: &str) -> usize {
    assert!(source.contains(old), "{old:?} is not in the source");
    let wanted = source.replacen(old, new, 1);
    let all = texts(grammar, source, clues);
    let rank = all.iter().position(|text| *text == wanted);
    rank.unwrap_or_else(|| panic!("no mutant has {new:?} for {old:?}"))
}

fn in_main(grammar: Grammar, body: &str) -> String {
    match grammar {
        Java => format!("class Main {{ static void main(String[] x) {{\n{body}\n}} }}\n"),
        _ => format!("int main() {{\n{body}\n}}\n"),
    }
}

#[test]
fn one_table_serves_the_languages_with_braces() {
    let body = "int n = 5, m = 7, best = 0; int MOD = 1000000007;\n\
        for (int i = 1; i < n; i++) {\n  if (i > 2 && m != i) continue;\n  best = n - i * m;\n  m += i + 1;\n  m = (m - n) % MOD;\n}";
    for grammar in [C, Cpp, Java] {
        let source = in_main(grammar, body);
        for (old, new) in [
            ("i < n", "i <= n"),
            ("i = 1", "i = 0"),
            ("i + 1", "i"),
            ("i * m", "(i + 1) * m"),
            ("i > 2 && m != i", "i > 2"),
            ("&&", "||"),
            ("continue", "break"),
            ("n - i * m", "(n - i) * m"),
            ("i < n", "i < m"),
            ("  m += i + 1;\n", ""),
            ("m += i", "m -= i"),
            ("m += i + 1", "m = (m + (i + 1)) % MOD"),
            ("(m - n) % MOD", "(m - n + MOD) % MOD"),
        ] {
            rank(grammar, &source, &Clues::default(), old, new);
        }
    }
}

#[test]
fn and_python_too() {
    let source = "n,m=map(int,input().split())\na=[0]*n\nbest=-1000\nfor i in range(1,n):\n    if 0<a[i]<m:\n        best=a[i]/2\n    \
        elif not a[i]:\n        break\nprint(min(best,n-1),a)\n";
    for (old, new) in [
        ("range(1,n)", "range(n)"),
        ("range(1,n)", "range(1,n+1)"),
        ("range(1,n)", "reversed(range(1,n))"),
        ("0<a[i]<m", "0<a[i]<=m"),
        ("0<a[i]<m", "a[i]<m"),
        ("a[i]/2", "a[i]//2"),
        ("-1000", "-10**18"),
        ("not a[i]", "a[i]"),
        ("elif", "if"),
        ("break", "pass"),
        ("min", "max"),
        ("n-1", "max(n-1,0)"),
        (",a)", ")"),
        (",a)", ",*a)"),
    ] {
        rank(Python, source, &Clues::default(), old, new);
    }
}

#[test]
fn a_quotient_is_rounded_the_other_way() {
    let source = "n, k = map(int, input().split())\nprint(n // k, n // 2 + 1, k // n - 1, n / k)\n";
    for (old, new) in [
        ("n // k", "(n + k - 1) // k"),
        ("n // 2 + 1", "(n + 1) // 2"),
        ("k // n - 1", "(k - 1) // n"),
    ] {
        rank(Python, source, &Clues::default(), old, new);
    }
    let all = texts(Python, source, &Clues::default());
    assert!(all.iter().all(|text| !text.contains("(n + k - 1) / k")));
    let source = in_main(Cpp, "int n = 5, k = 2;\nn = n / k;");
    rank(Cpp, &source, &Clues::default(), "n / k", "(n + k - 1) / k");
}

#[test]
fn a_python_statement_moves_into_a_block_or_out_of_it() {
    let source = "s = 0\nfor i in range(3):\n\tif i:\n\t\ts += i\n\ts *= 2\n\tprint(s)\n";
    rank(Python, source, &Clues::default(), "\ts *=", "\t\ts *=");
    let chatty = clues("", "8", "0 2 8");
    assert_eq!(rank(Python, source, &chatty, "\tprint", "print"), 0);
}

#[test]
fn a_mistyped_modulus_comes_first() {
    let source = "class A { static final int M = 992844353; int f(int n) { return n * 2 % M; } }";
    let typo = rank(Java, source, &Clues::default(), "992844353", "998244353");
    assert_eq!(typo, 0);
    let source = "print(int(input()) % (10**9 + 7))\n";
    rank(
        Python,
        source,
        &Clues::default(),
        "(10**9 + 7)",
        "998244353",
    );
}

#[test]
fn another_variable_is_printed_whatever_its_type() {
    let source = in_main(
        Java,
        "int n = 97;\nchar c = (char) n;\nSystem.out.println(n);",
    );
    rank(Java, &source, &Clues::default(), "ln(n)", "ln(c)");
    let source = "a = 3\nb = a + 1\nprint(a // 2)\n";
    let profile = Profile::read("type a int\ntype b int\n", false);
    let all = mutants_of(
        &Syntax::parse(source, Python).unwrap(),
        &Clues::default(),
        &profile,
    );
    assert!(
        all.iter()
            .any(|it| it.applied_to(source).contains("print(b)"))
    );
}

#[test]
fn a_printed_number_that_has_wrapped_is_widened_first() {
    let body = "int n = 9, sum = 0;\nint all = 0;\nall += n * n + sum;\nSystem.out.println(all);";
    let wrapped = clues("9", "2333606220", "-1961361076");
    assert_eq!(
        rank(Java, &in_main(Java, body), &wrapped, "int all", "long all"),
        0
    );
}

#[test]
fn what_the_failure_shows_is_tried_first() {
    let source = "n = int(input())\nprint(n)\nprint('yes' if n * n < 50 else 'No')\n";
    assert_eq!(
        rank(
            Python,
            source,
            &clues("1", "1 Yes", "1 yes"),
            "'yes'",
            "'Yes'"
        ),
        0
    );
    // Either of the two that print may be the one too many.
    assert!(
        rank(
            Python,
            source,
            &clues("1", "yes", "1 yes"),
            "print(n)\n",
            ""
        ) < 2
    );
    let source = "n = int(input())\nprint(3 ** n - 1)\n";
    let unreduced = clues("30", "5", &(5 + 3 * 998_244_353_u64).to_string());
    assert_eq!(
        rank(
            Python,
            source,
            &unreduced,
            "3 ** n - 1",
            "(3 ** n - 1) % 998244353"
        ),
        0
    );
}

#[test]
fn a_type_is_widened_with_what_reads_and_prints_it_and_only_on_evidence() {
    let wrapped = clues("3000000000", "3000000001", "-1294967295");
    let body = "int n; char c;\nscanf(\"%c %d\", &c, &n);\nprintf(\"100%% %5d\", n);";
    let wide = "long long n; char c;\nscanf(\"%c %lld\", &c, &n);\nprintf(\"100%% %5lld\", n);";
    rank(C, &in_main(C, body), &wrapped, body, wide);
    let body = "int[] a = new int[3];\na[0] = in.nextInt();";
    rank(
        Java,
        &in_main(Java, body),
        &wrapped,
        body,
        "long[] a = new long[3];\na[0] = in.nextLong();",
    );
    let source = "#define SIZE 100\nconst int N = 100;\nint a[N], b[SIZE];\nint main() { int s = 0; s += a[0] << 2; }\n";
    rank(Cpp, source, &wrapped, "a[0] << 2", "(long long) a[0] << 2");
    assert!(
        mutants(Cpp, source, &clues("1", "2", "3"))
            .iter()
            .all(|mutant| !mutant.needs_build)
    );
    let crashed = Clues {
        suggests_size: true,
        ..Clues::default()
    };
    for old in ["N = 100", "SIZE 100"] {
        let rank = rank(Cpp, source, &crashed, old, &old.replace('1', "2"));
        assert!(mutants(Cpp, source, &crashed)[rank].needs_build);
    }
}

#[test]
fn a_conversion_is_fitted_to_its_argument() {
    let source = in_main(
        C,
        "int n; long long m = 0;\nscanf(\"%d\", n);\nprintf(\"%d %d\", n, m);",
    );
    assert!(rank(C, &source, &Clues::default(), ", n);", ", &n);") < 2);
    assert!(rank(C, &source, &Clues::default(), "%d %d", "%d %lld") < 2);
}

#[test]
fn a_sum_that_was_never_set_is_given_a_zero() {
    let source = in_main(
        C,
        "int n, sum, seen[9];\nscanf(\"%d\", &n);\nsum += n;\nseen[n]++;",
    );
    rank(C, &source, &Clues::default(), "sum,", "sum = 0,");
    rank(C, &source, &Clues::default(), "seen[9]", "seen[9] = {0}");
    assert!(
        texts(C, &source, &Clues::default())
            .iter()
            .all(|text| !text.contains("n = 0"))
    );
}

#[test]
fn loops_that_macros_open_are_edited_like_any_other() {
    let source = "#define rep(i, n) for (int i = 0; i < (n); i++)\n#define F(i,a,b) for(int i=a;i<b;i++)\n\
        #define again(k) rep(_, k)\n#define FAST cin.tie(0);\ntypedef long long ll;\n\
        int main() {\n  FAST\n  ll n = 9, s = 0;\n  rep(i, n) F(j,i,n) s += i * j;\n  again(n - 1) { s--; }\n}\n";
    for (old, new) in [
        ("rep(i, n) F", "rep(i, n + 1) F"),
        ("(j,i,n)", "(j,i + 1,n)"),
        ("i * j", "j * j"),
        ("n - 1", "n"),
        ("n = 9", "n = 8"),
    ] {
        rank(Cpp, source, &Clues::default(), old, new);
    }
    assert!(
        mutants(Cpp, source, &Clues::default())
            .iter()
            .all(|mutant| mutant.line > 7)
    );
}

#[test]
fn nothing_that_leads_to_a_file_or_a_process_is_edited() {
    let python = "import shutil as s\nfrom os import remove as drop\nk = 1\nname = str(k > 0)\nif k > 2:\n    drop(name)\n\
        s.rmtree(str(2))\nopen('out', 'w').write(str(3))\n";
    let cpp = in_main(
        Cpp,
        "int k = 1;\nchar name[] = \"a\";\nif (k > 2) remove(name);\nfreopen(\"in\", \"r\", stdin);\nsystem(\"ls\" + 1);\nofstream out(name, 2);",
    );
    let java = in_main(
        Java,
        "int k = 1;\nString name = \"a\" + 1;\nif (k > 2) new File(name).delete();\nRuntime.getRuntime().exec(\"ls\" + 1);",
    );
    for (grammar, source, line) in [(Python, python, 3), (Cpp, &cpp, 2), (Java, &java, 2)] {
        let lines: HashSet<_> = mutants(grammar, source, &clues("b", "in", "a"))
            .iter()
            .map(|mutant| mutant.line)
            .collect();
        assert_eq!(lines, HashSet::from([line]), "{grammar:?}");
    }
}

#[test]
fn words_are_never_put_in_order_and_lines_that_never_ran_are_left_alone() {
    let source = "s, t = input().split()\nif s == t:\n    print(1)\nelse:\n    print(2)\n";
    let profile = Profile::read("ran 1\nran 2\ntype s str\ntype t str\nran 5\n", true);
    let all = mutants_of(
        &Syntax::parse(source, Python).unwrap(),
        &Clues::default(),
        &profile,
    );
    assert!(
        all.iter().any(|mutant| mutant.replacement == "!=")
            && all.iter().any(|mutant| mutant.line == 5)
    );
    assert!(
        all.iter()
            .all(|mutant| !mutant.replacement.contains(['<', '>', '+']) && mutant.line != 3)
    );
}

#[test]
fn no_text_makes_it_panic() {
    let sources = [
        "#define r(i,n) for(int i=0;i<n;i++)\nconst int N=1e5+1;float 값[N];int main(){int a,b;r(i,N)if(a<b&&'é'!=값[i])printf(\"%d é\",a*b%N);}",
        "class A{static final int N=1<<9;void f(int[] é){for(int i=0;i<N;i++)é[i]+=(int)in.nextInt()*2;}}",
        "값 = 'é'\nif 1 < len(값) <= 1e999 ** 99:\n  print(f'{값[-1]}', 'é', 170141183460469231731687303715884105727)\n",
        &format!("x = {}1{}", "(-".repeat(400), ")".repeat(400)),
    ];
    let clues = Clues {
        suggests_size: true,
        ..clues("é 3000000000", "É", "é")
    };
    for (source, grammar) in sources.iter().zip([Cpp, Java, Python, Python]) {
        let cuts = source
            .char_indices()
            .map(|(at, _)| at)
            .filter(|_| source.len() < 200);
        let broken = cuts
            .step_by(3)
            .flat_map(|at| [&source[..at], &source[at..]]);
        for text in broken.chain([*source]) {
            assert!(
                texts(grammar, text, &clues)
                    .iter()
                    .all(|mutant| mutant != text)
            );
        }
    }
}
