//! The methods of `Grid`, against laws and against plain nested loops.

use common::grid::{Grid, Place};

/// Every shape with these sides, filled at random. A turn works in tiles of 64.
fn grids() -> Vec<Grid<u16>> {
    const SIDES: [usize; 8] = [0, 1, 2, 3, 63, 64, 65, 130];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut grids = Vec::new();
    for (height, width) in SIDES.iter().flat_map(|&height| SIDES.map(|width| (height, width))) {
        grids.push(by_loops(height, width, |_, _| rng.u16(..50)));
    }
    grids
}

fn by_loops(height: usize, width: usize, mut cell: impl FnMut(usize, usize) -> u16) -> Grid<u16> {
    let mut grid = Grid::filled(height, width, 0);
    for row in 0..height {
        for column in 0..width {
            grid[(row, column)] = cell(row, column);
        }
    }
    grid
}

fn places_by_loops(grid: &Grid<u16>, is_wanted: impl Fn(Place) -> bool) -> Vec<Place> {
    let mut places = Vec::new();
    for row in 0..grid.height() {
        for column in 0..grid.width() {
            if is_wanted((row, column)) {
                places.push((row, column));
            }
        }
    }
    places
}

#[test]
fn turns_and_mirrors_keep_their_laws() {
    for grid in grids() {
        assert_eq!(grid.turned().turned().turned().turned(), grid);
        assert_eq!(grid.mirrored().mirrored(), grid);
        assert_eq!(grid.turned().turned(), grid.mirrored().upside_down());
        assert_eq!(grid.turned(), grid.transposed().mirrored());
    }
}

#[test]
fn each_new_grid_is_that_of_nested_loops() {
    for grid in grids() {
        let (height, width) = (grid.height(), grid.width());
        let flat = |cell: &dyn Fn(usize, usize) -> u16| by_loops(height, width, cell);
        let on_end = |cell: &dyn Fn(usize, usize) -> u16| by_loops(width, height, cell);
        assert_eq!(grid.transposed(), on_end(&|row, column| grid[(column, row)]));
        assert_eq!(grid.turned(), on_end(&|row, column| grid[(height - 1 - column, row)]));
        assert_eq!(grid.mirrored(), flat(&|row, column| grid[(row, width - 1 - column)]));
        assert_eq!(grid.upside_down(), flat(&|row, column| grid[(height - 1 - row, column)]));
        assert_eq!(grid.map(|cell| cell * 3), flat(&|row, column| grid[(row, column)] * 3));

        let bordered = by_loops(height + 2, width + 2, |row, column| {
            let is_inside = (1..=height).contains(&row) && (1..=width).contains(&column);
            if is_inside { grid[(row - 1, column - 1)] } else { 99 }
        });
        assert_eq!(grid.with_border(99), bordered);
    }
}

#[test]
fn a_grid_is_made_of_its_rows() {
    for grid in grids() {
        let rows: Vec<Vec<u16>> = grid.rows().map(<[u16]>::to_vec).collect();
        let line = |row: &Vec<u16>| row.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
        let text: String = rows.iter().map(|row| line(row) + "\n").collect();
        assert_eq!(grid.spaced().to_string(), text);
        // With no rows, nothing gives the width.
        let wanted = if grid.height() == 0 { Grid::filled(0, 0, 0) } else { grid };
        assert_eq!(Grid::from_rows(rows), wanted);
    }
}

#[test]
fn places_come_row_by_row() {
    for grid in grids() {
        assert_eq!(Vec::from_iter(grid.places()), places_by_loops(&grid, |_| true));
        let sevens = places_by_loops(&grid, |place| grid[place] == 7);
        assert_eq!(grid.find(7), sevens.first().copied());
        assert_eq!(Vec::from_iter(grid.find_all(7)), sevens);
    }
}

#[test]
fn nothing_leads_outside() {
    for grid in grids().iter().filter(|grid| grid.height() * grid.width() < 200) {
        for from in grid.places() {
            let apart = |to: Place| [to.0.abs_diff(from.0), to.1.abs_diff(from.1)];
            let beside = places_by_loops(grid, |to| matches!(apart(to), [0, 1] | [1, 0]));
            let around = places_by_loops(grid, |to| apart(to).iter().max() == Some(&1));
            assert_eq!(Vec::from_iter(grid.neighbours(from)), beside);
            assert_eq!(Vec::from_iter(grid.neighbours_with_diagonals(from)), around);

            for (down, right) in [(0, 0), (-1, 2), (2, -1), (1, 1), (isize::MIN, isize::MAX)] {
                let offset =
                    |to: Place| (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
                let there = places_by_loops(grid, |to| offset(to) == (down, right));
                assert_eq!(grid.step(from, (down, right)), there.first().copied());
            }
            assert_eq!(grid.get(from), Some(&grid[from]));
        }
        for outside in [(0, grid.width()), (grid.height(), 0), (usize::MAX, usize::MAX)] {
            assert_eq!(grid.get(outside), None);
        }
    }
}
