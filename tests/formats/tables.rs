use crate::{POINTS, ROWS, assert_reads, assert_refused, read};

/// `POINTS` below a header, each in the form of `row`, where `I` is its number.
fn table(header: &str, row: &str) -> String {
    let line = |(index, point): (usize, &[f64; 3])| {
        let values = ['X', 'Y', 'Z'].into_iter().zip(point);
        values.fold(row.replace('I', &index.to_string()), |row, (name, value)| {
            row.replace(name, &value.to_string())
        })
    };
    header.to_string() + &POINTS.iter().enumerate().map(line).collect::<String>()
}

#[test]
fn rows_take_many_forms() {
    let rows = [
        "X,Y,Z\n",
        "X; Y; Z;\n",
        "X\tY\tZ\n",
        "X|Y|Z\n",
        "  X \t Y\t\tZ\n",
        "\"X\",\"Y\",\"Z\"\n",
        "X Y Z 255 0 0\n",
        "X, Y, Z, \"oak, old\"\n",
        "pI X Y Z north wall\n",
        "I,X,Y,Z,tree\n",
        "X Y Z # checked\n",
        "X,Y,Z\n,,\n// note\n",
        "oak tree\tX\tY\tZ\n",
    ];
    for row in rows {
        assert_reads(table("", row), &POINTS, &[]);
    }
    for row in ["X;Y;Z\n", "X Y Z\n", "X\tY\tZ\n", "\"X\"_\"Y\"_\"Z\"\n"] {
        assert_reads(table("", row).replace(['.', '_'], ","), &POINTS, &[]);
    }
    assert_reads("1.5 2 -3\n4 5.25 6 255 0 0\n7 8 9.5\n", &POINTS, &[]);
}

#[test]
fn a_header_says_which_columns_matter() {
    let tables = [
        ("z,y,x\n", "Z,Y,X\n"),
        ("//X;Y;Z;R\n3\n", "X;Y;Z;9\n"),
        ("# time x y z\n", "7 X Y Z\n"),
        ("normal_x,nx,pos_x,pos_y,pos_z\n", "0,0,X,Y,Z\n"),
        ("id X (m) Y (m) Z (m)\n", "7 X Y Z\n"),
        ("Point ID\tNorthing\tEasting\tElevation\n", "7\tY\tX\tZ\n"),
        ("\"Temp\",\"Points:0\",\"Points:1\",\"Points:2\"\n", "7,X,Y,Z\n"),
        (",x,y,z\n", "I,X,Y,Z\n"),
        ("\"x\" \"y\" \"z\"\n", "\"I\" X Y Z\n"),
        ("x y z\n", "X Y Z 1 2 3\n"),
        ("Chair,,,\n,,,\n", "X,Y,Z,7\n"),
        ("a,b,c\n", "X,Y,Z\n"),
        ("sep=;\nSolid oak chair, scan 2\nExported;2024-05-01\n\nx;y;z\nm;m;m\n", "X;Y;Z\n"),
    ];
    for (header, row) in tables {
        assert_reads(table(header, row), &POINTS, &[]);
    }
}

#[test]
fn a_grid_s_x_is_not_taken_for_row_numbers() {
    assert_eq!(read("0 0.5 1.25 0.3\n1 0.5 1.5 0.7\n2 0.5 1.75 0.1\n").info().max, [2.0, 0.5, 1.75]);
}

#[test]
fn joined_files_are_read_whole() {
    for part in [format!("3\n{ROWS}"), table("x,y,z\n", "X,Y,Z\n")] {
        assert_reads(part.repeat(2), &POINTS.repeat(2), &[]);
    }
}

#[test]
fn rows_with_a_missing_coordinate_are_dropped_and_counted() {
    for missing in ["", "NaN", "n/a", "#DIV/0!", "inf"] {
        let info = read(format!("x,y,z,i\n1,{missing},3,9\n4,5,6,9\n7,8,9,9\n")).info();
        assert_eq!((info.vertices, info.dropped, info.min), (2, 1, [4.0, 5.0, 6.0]));
    }
}

#[test]
fn unclear_tables_are_refused() {
    assert_refused("x,y,z\n1,5,2,5,3,5\n", "line 1: the header names 3 columns but the rows have 6");
    assert_refused("1.5,2,3\n1,234.5,2,3\n1,2,3\n", "line 2: the row has 4 values");
    assert_refused("1 2 3 9\n1 3 9\n1 2 3 9\n", "line 2: the row has 3 values");
    assert_refused("1,5;2,5;3,5\n1.234;2,5;3,5\n", "thousands");
    assert_refused("x,y,z\nabout 1,2,3\n4,5,6\n7,8,9\n", "line 2: expected a number, found \"about 1\"");
    assert_refused("x,y,z\n", "no vertices");
    assert_refused("x,y\n1,2\n3,4\n", "no x, y and z");
    assert_refused("x,y,intensity\n1,2,3\n3,4,5\n", "no x, y and z");
    assert_refused("year,price,stock,sold\n2020,5,7,1\n2021,6,3,4\n", "only: year,price");
    assert_refused(format!("5\n{ROWS}"), "after 3 of the 5 points");
    assert_refused(format!("{ROWS}1 2"), "truncated");
    let scanner = "0 0 0\n1 0 0\n0 1 0\n0 0 1\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n";
    assert_refused(format!("3\n1\n{scanner}{}", table("", "X Y Z 0.5\n")), "PTX");
}
