use super::*;

fn table(ours: &str, has_reference: bool) -> Result<String> {
    crate::program::helper_is(cargo_executable(&["--example", "rps-judge"])?);
    let shell = |line: &str| Program::shell(line).unwrap();
    let (native, reference, io_alone) =
        (shell(ours), shell("cat"), Program::new(vec!["true".into()])?);
    let workload = Workload { name: "letters".into(), input: "a".repeat(10_000), has_reference };
    let mut bench = Bench { ours: shell(ours), native, reference, io_alone };
    bench.table("title", &[workload])
}

#[test]
fn a_row_has_a_figure_for_each_column_that_was_measured() {
    for has_reference in [true, false] {
        let table = table("cat", has_reference).unwrap();
        let cells = table.lines().last().unwrap().split('|').map(str::trim).collect_vec();
        let is_figure = cells[2..7].iter().map(|it| it.parse::<f64>().is_ok()).collect_vec();
        assert_eq!((cells[1], is_figure), ("letters", vec![true, has_reference, true, true, true]));
    }
}

#[test]
fn a_wrong_or_crashing_solution_gets_no_figures() {
    for (ours, cause) in [("echo b", "disagrees with the reference"), ("cat; exit 1", "failed")] {
        assert!(format!("{:#}", table(ours, true).unwrap_err()).contains(cause));
    }
}

#[test]
fn the_median_ignores_an_outlier() {
    assert_eq!(median(vec![900.0, 2.0, 1.0]), "2.0");
}
