use landloom_base::Grid;

use crate::scratch::*;

pub const PLAIN: &str = "ncols 3\nnrows 2\nxllcorner 500000.5\nyllcorner 4000000\ncellsize 2.5\n\
                         NODATA_value -9999\n10.5 11 12.25\n-3 1014.5 15\n";

#[test]
fn every_spelling_of_a_grid_gives_the_same_ground_in_the_same_place() {
    let (header, rows) = PLAIN.split_at(PLAIN.find("10.5").unwrap());
    let utf16 = "\u{feff}".encode_utf16().chain(PLAIN.encode_utf16()).flat_map(u16::to_le_bytes);
    let spellings = [
        PLAIN.to_owned(),
        PLAIN.to_uppercase(),
        PLAIN.trim_end().to_owned(),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', " \n\n"),
        PLAIN.replace(' ', "\t"),
        PLAIN.replace('.', ","),
        PLAIN.replace('.', ",").replace(' ', ";"),
        PLAIN.replace(' ', ","),
        PLAIN.replace("1014.5", "1,014.5").replace("12.25", "+1.225E1"),
        PLAIN.replace("NODATA_value -9999\n", ""),
        PLAIN.replace("-9999", "nan"),
        PLAIN.replace("cellsize 2.5", "dx 2.5\ndy 2.5"),
        PLAIN.replace("xllcorner 500000.5", "xllcenter 500001.75"),
        PLAIN.replace("yllcorner 4000000", "YLLCENTER = 4000001.25"),
        format!("# Surveyed in May\n{PLAIN}\u{1a}"),
        format!("{header}{}", rows.replace(' ', "\n")),
        format!("{header}{}", rows.replace('\n', " ")),
    ];
    let ground = Grid::from_vec(3, 2, vec![10.5, 11.0, 12.25, -3.0, 1014.5, 15.0]);
    for text in spellings.map(String::into_bytes).into_iter().chain([utf16.collect()]) {
        let elevation = load_bytes("grid.ASC", &text, &[]);
        assert_eq!(elevation.height_m, ground, "{}", String::from_utf8_lossy(&text));
        assert_eq!(elevation.layout.spacing_m, [2.5; 2]);
        assert_eq!(elevation.georeference.unwrap().north_west, [500_001.75, 4_000_003.75]);
    }
    assert_ground(&load_bytes("grid.txt", PLAIN, &[]), &ground, 0.0);
}

#[test]
fn cells_may_be_oblong() {
    let text = PLAIN.replace("cellsize 2.5", "dx 2\ndy 5");
    assert_eq!(load_bytes("a.asc", text, &[]).layout.spacing_m, [2.0, 5.0]);
}

#[test]
fn degrees_with_no_coordinate_system_are_guessed_and_can_be_overruled() {
    let text = "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 59.999\ncellsize 0.001\n1 2\n3 4\n";
    let guessed = load_bytes("a.asc", text, &[]);
    assert_near(guessed.layout.spacing_m, [55.800, 111.412], 0.001);
    assert_notice(&guessed, "import.map_unit");
    assert_eq!(load_bytes("a.asc", text, &["import.map_unit=metres"]).layout.spacing_m, [0.001; 2]);

    let survey = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 0.05\n1 2\n3 4\n";
    assert_eq!(load_bytes("a.asc", survey, &[]).layout.spacing_m, [0.05; 2]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let scratch = Scratch::new();
    let faults: [(String, &[&str]); 10] = [
        (PLAIN.replace("11", "1l"), &["line 7, value 2", "`1l` is not a number"]),
        (PLAIN.replace(" 11", ""), &["line 7", "2 values, but ncols is 3"]),
        (PLAIN.replace(" 15\n", ""), &["line 8", "truncated"]),
        (format!("{PLAIN}1 2 3\n"), &["line 9", "too many"]),
        (PLAIN.replace("nrows 2\n", ""), &["no nrows"]),
        (PLAIN.replace("ncols 3", "ncols -3"), &["line 1", "above 0"]),
        (PLAIN.replace("2.5\nN", "nan\nN"), &["line 5", "cellsize"]),
        (PLAIN.replace("NODATA_value", "NODATA_valeu"), &["line 6", "not a key"]),
        (PLAIN.replace("nrows 2", "nrows 2000000000"), &["3 x 2000000000", "cannot fit"]),
        (PLAIN.replace("10.5", "2,569"), &["line 7, value 1", "thousands or decimals"]),
    ];
    for (text, phrases) in faults {
        assert_refused(&scratch.write("bad.asc", text), &[], &[phrases, &["bad.asc"]].concat());
    }
}
