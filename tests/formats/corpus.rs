//! Files written by other programs, which are not ours to ship: see `docs/formats.md`.

use shapevote::Shape;
use std::path::Path;

#[test]
fn other_programs_files_give_their_stated_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/formats");
    let Ok(table) = std::fs::read_to_string(folder.join("expected.tsv")) else {
        return eprintln!("skipped: {} is absent", folder.display());
    };
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    let failures: Vec<_> =
        rows.iter().filter_map(|row| check(&folder, row).err().map(|why| (row[0], why))).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Files that may be either read or refused are all read, and should stay so.
fn check(folder: &Path, row: &[&str]) -> Result<(), String> {
    let outcome = Shape::from_bytes(&std::fs::read(folder.join(row[0])).unwrap());
    if row[1] == "refuse" {
        return outcome.map_or(Ok(()), |shape| Err(format!("read as {:?}", shape.info())));
    }
    let info = outcome.map_err(|error| error.to_string())?.info();
    let expected: Vec<f64> = row[2..10].iter().map(|cell| cell.parse().unwrap()).collect();
    let (counts, bounds) = expected.split_at(2);
    let extent = (0..3).map(|axis| bounds[axis + 3] - bounds[axis]).fold(0.0, f64::max);
    let close = info.min.iter().chain(&info.max).zip(bounds).all(|(a, b)| (a - b).abs() <= 1e-3 * extent);
    let extension = row[0].rsplit('.').next().unwrap().to_lowercase().replace("pts", "xyz");
    let right = close
        && counts == [info.vertices as f64, info.triangles as f64]
        && info.format.to_string() == extension;
    if right { Ok(()) } else { Err(format!("{info:?}")) }
}
