//! OFF, OBJ and STL.

use crate::{FACE, POINTS, ROWS, assert_reads, assert_refused, floats, read};

#[test]
fn off_headers_take_many_forms() {
    let headers = [
        "OFF\n3 1 0",
        "OFF3 1 0",
        "OFF 3 1",
        "COFF\n# note\n3 1 3 # counts",
        "STCNOFF\n3\n1\n0",
        "nOFF\n3\n3 1 0",
        "noff\n3 1 0",
        "A chair\n\nOFF\n3 1 0",
        "3 1 0",
    ];
    for header in headers {
        assert_reads(format!("{header}\n{ROWS}3 0 1 2 255 0 0\n"), &POINTS, FACE);
    }
    assert_reads(format!("OFF\n3 0 0\n{}", ROWS.replace('\n', " 0.5 0.5 0.5 1\n")), &POINTS, &[]);
    assert_reads("4OFF\n1 0 0\n3 4 -6 2\n", &POINTS[..1], &[]);
}

#[test]
fn binary_off_is_read_in_both_dialects() {
    let values: Vec<u32> = POINTS.as_flattened().iter().map(|&value| (value as f32).to_bits()).collect();
    let file = |face: &[u32], word: fn(u32) -> [u8; 4]| {
        let words = [&[3, 1, 0], &values[..], face].concat();
        b"OFF BINARY\n".iter().copied().chain(words.into_iter().flat_map(word)).collect::<Vec<_>>()
    };
    assert_reads(file(&[3, 0, 1, 2, 1, 77], u32::to_be_bytes), &POINTS, FACE);
    assert_reads(file(&[3, 0, 1, 2], u32::to_le_bytes), &POINTS, FACE);
    assert_refused(file(&[3, 0, 1], u32::to_le_bytes), "truncated");
    assert_refused(file(&[3, 0, 1, 2, 0], u32::to_le_bytes), "dialect");
}

#[test]
fn off_faults_are_named() {
    assert_refused(format!("OFF\n3 1 0\n{ROWS}3 0 1 3\n"), "line 6: a face names vertex index 3");
    assert_refused(format!("OFF\n3 2 0\n{ROWS}3 0 1 2\n"), "after 1 of the 2 faces");
    assert_refused(format!("OFF\n3 1 0\n{ROWS}3 0 1"), "truncated");
    assert_refused(format!("OFF\n3 1 0\n{ROWS}4000000000 0 1 2\n"), "too few values");
    assert_refused("OFF\n4000000000 1 0\n", "too large");
    assert_refused("OFF\n-3 1 0\n", "line 2: expected a count");
    assert_refused("nOFF\n2\n1 0 0\n0 0\n", "not 3D");
}

const VERTICES: &str = "v 1.5 2 -3\nv 4 5.25 6 1\nv 7 8 9.5 0.1 0.2 0.3\n";

#[test]
fn obj_faces_take_many_forms() {
    let faces = [
        "f 1/7 2/8 3/9",
        "f 1//1 2//1 3//1 # flat",
        "f 1/1/ 2/1/ 3/1/",
        "f -3/-1/-1 -2/-1/-1 -1/-1/-1",
        "f 1 \\\r\n2\\\n 3",
        "l 1 2\np 1\nf 1 2\nf 1 2 3",
        "# C:\\models\\\nf 1 2 3",
    ];
    for face in faces {
        assert_reads(
            format!("mtllib a b.mtl\no 1\n{VERTICES}vn 0 0 1\nvt 0 0\ns off\n{face}\n"),
            &POINTS,
            FACE,
        );
    }
    assert_reads(format!("f 1 2 3\n{VERTICES}"), &POINTS, FACE);
    assert_reads(format!("o untitled\0\x01\n{VERTICES}"), &POINTS, &[]);
    assert_reads("v 1,5 2 \\\n-3\n", &POINTS[..1], &[]);
}

#[test]
fn obj_negative_indices_and_continued_lines_cross_chunks() {
    let shape = read(format!("{VERTICES}f -3 \\\n-2 \\\n-1\n").repeat(40_000));
    assert!(shape.triangles().as_flattened().iter().copied().eq(0..120_000));
}

#[test]
fn obj_faults_are_named() {
    assert_refused(format!("{VERTICES}f 1 2 4\n"), "index 4, but there are only 3");
    assert_refused(format!("{VERTICES}f 0 1 2\n"), "line 4: a face names vertex 0");
    assert_refused(format!("{VERTICES}f -1 -2 -4\n"), "before the first vertex");
    assert_refused(format!("{VERTICES}f 1 2 4294967299\n"), "line 4");
    assert_refused(format!("{VERTICES}f 1 2"), "truncated");
    assert_refused(format!("{VERTICES}cstype bspline\nsurf 0 1 0 1 1 2 3\n"), "NURBS");
    assert_refused("mtllib a.mtl\no nothing\n", "no vertices");
}

const FACET: &str =
    "facet normal 0 0 1\nouter loop\nvertex 1.5 2 -3\nvertex 4 5.25 6\nvertex 7 8 9.5\nendloop\nendfacet\n";

#[test]
fn ascii_stl_takes_many_forms() {
    let plain = format!("solid\n{FACET}endsolid\n");
    let files = [
        format!("solid my vertex facet 2\n{FACET}endsolid my vertex facet 2\nsolid empty\nendsolid empty\n"),
        plain.replace('\n', " "),
        plain.replace("end", "end "),
        plain.replace('.', ","),
        plain.replace("0 0 1", "-1.#IND nan 0") + "\0",
    ];
    for file in files {
        assert_reads(file, &POINTS, FACE);
    }
    assert_refused(format!("solid\n{FACET}"), "truncated");
    assert_refused(plain.replace("vertex 7 8 9.5\n", ""), "three vertices");
    assert_refused("solid a\nendsolid a\n", "no vertices");
}

#[test]
fn binary_stl_is_known_whatever_its_header_and_count_say() {
    let facet = [floats(&[0.0, 0.0, 1.0]), floats(POINTS.as_flattened()), vec![0xFF, 0x7F]].concat();
    let file = |title: &str, count: u32, tail: &[u8]| {
        [format!("{title:80}").as_bytes(), &count.to_le_bytes(), &facet, tail].concat()
    };
    for title in ["solid part\nfacet", "ply", "OFF", "<made by hand>", ""] {
        assert_reads(file(title, 1, &[]), &POINTS, FACE);
    }
    assert_reads(file("solid", 1, b"\r\n"), &POINTS, FACE);
    assert_reads(file("streamed", 0, &[]), &POINTS, FACE);
    assert_reads(file("padded", 1, &[0; 100]), &POINTS, FACE);
    assert_eq!(read(file("miscounted", 1, &facet)).info().triangles, 2);
    assert_refused(file("streamed", 0, &facet[..20]), "truncated");
    assert_refused(file("solid", 2, &facet[..20]), "after 1 of the 2 triangles");
    assert_refused(file("solid", u32::MAX, &[]), "too large");
}
