//! Finds x, y and z among the names in a table's header.

use super::cells::{BLANKS, Cells, MOST_COLUMNS};
use crate::io::text::is_any;

/// For each axis, from the surest name to the least sure. ParaView numbers its columns.
const NAMES: [&[&str]; 3] = [
    &["x", "px", "posx", "xpos", "easting", "east", "points0"],
    &["y", "py", "posy", "ypos", "northing", "north", "points1"],
    &["z", "pz", "posz", "zpos", "elevation", "elev", "height", "altitude", "alt", "depth", "points2"],
];

/// The names on a header line, which may be a comment. Units that stand alone, as in `X (m)`, are not columns.
pub(super) fn split(line: &[u8], separator: u8) -> Vec<&[u8]> {
    let marks = line.iter().take_while(|byte| b"#/%".contains(byte)).count();
    let is_unit = |name: &[u8]| separator == BLANKS && matches!(name, [b'(' | b'[', ..]);
    Cells::new(&line[marks..], separator).filter(|name| !is_unit(name)).take(MOST_COLUMNS).collect()
}

/// The column that best matches each axis.
pub(super) fn axes(names: &[&[u8]]) -> [Option<usize>; 3] {
    NAMES.map(|known| {
        let ranked = names.iter().enumerate().filter_map(|(column, name)| Some((rank(name, known)?, column)));
        ranked.min().map(|(_, column)| column)
    })
}

/// Lower is better: `X (m)` beats `pos_x`, and `normal_x` is no match.
fn rank(name: &[u8], known: &[&str]) -> Option<usize> {
    let name = name.split(|byte| b"([".contains(byte)).next()?;
    let words: Vec<_> = name.split(|byte| !byte.is_ascii_alphanumeric()).collect();
    let place = |word: &[u8]| known.iter().position(|&known| is_any(word, &[known]));
    if words.iter().any(|word| is_any(word, &["n", "norm", "normal", "normals"])) {
        return None;
    }
    place(&words.concat()).or_else(|| Some(known.len() + words.iter().filter_map(|word| place(word)).min()?))
}
