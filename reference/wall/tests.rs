use super::super::Port;
use super::super::direction::ORDERS;
use super::PORTS;

/// Every 4x4 board that a problem has, with K = 2 where it states one.
fn small_boards(problem: u32) -> impl Iterator<Item = String> {
    let header = if problem == 2206 { "4 4" } else { "4 4 2" };
    (0..1 << 14).map(move |walls: u32| {
        let cells = format!("0{walls:014b}0");
        let rows = [0, 4, 8, 12].map(|start| &cells[start..start + 4]);
        format!("{header}\n{}\n", rows.join("\n"))
    })
}

fn port(name: &str) -> &'static Port {
    PORTS.iter().find(|port| port.name == name).unwrap()
}

#[test]
fn trying_walls_first_spends_the_break_in_every_direction_order() {
    // The wall and the open cell beside the start both lead to the second cell of
    // the second row, and from there every route needs its break.
    let board = "3 4\n0111\n0001\n1110\n";
    let mirrored = "4 3\n001\n101\n101\n110\n";
    let one_visited = port("one-visited");
    let answers =
        |spelling| [board, mirrored].map(|text| one_visited.run(2206, text, spelling).unwrap());
    for order in 0..ORDERS {
        assert_eq!(answers(ORDERS + order), ["-1\n", "-1\n"], "walls first");
        assert_eq!(answers(2 * ORDERS + order), ["6\n", "6\n"], "open first");
        // A single loop tries right before down or the reverse, so it loses just one.
        let [one, other] = answers(order);
        assert_ne!(one, other);
    }
}

#[test]
fn only_faults_whose_answers_depend_on_the_loops_have_extra_spellings() {
    for port in PORTS.iter().filter(|port| port.spellings > port.variants) {
        let problem = port.problems[0];
        for spelling in [ORDERS, 2 * ORDERS] {
            let differs = |variant| {
                small_boards(problem).any(|text| {
                    port.run(problem, &text, spelling) != port.run(problem, &text, variant)
                })
            };
            assert!((0..port.variants).all(differs), "{} {spelling}", port.name);
        }
    }
}
