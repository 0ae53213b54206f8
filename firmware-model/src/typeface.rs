//! The picture's typeface.

/// Whether a character has a dot at this place of its seven by seven.
pub(crate) fn has_dot(character: char, column: usize, row: usize) -> bool {
    // A byte for each row from the top, with the leftmost dot in bit 6.
    let rows: u64 = match character {
        '0' => 0x3e_63_67_6b_73_63_3e,
        '1' => 0x0c_1c_3c_0c_0c_0c_3f,
        '2' => 0x3e_63_03_0e_38_60_7f,
        '3' => 0x3e_63_03_1e_03_63_3e,
        '4' => 0x0e_1e_36_66_7f_06_06,
        '5' => 0x7f_60_7e_03_03_63_3e,
        '6' => 0x3e_60_60_7e_63_63_3e,
        '7' => 0x7f_03_06_0c_18_18_18,
        '8' => 0x3e_63_63_3e_63_63_3e,
        '9' => 0x3e_63_63_3f_03_03_3e,
        '-' => 0x00_00_00_3e_00_00_00,
        '!' => 0x1c_1c_1c_1c_08_00_1c,
        'A' => 0x3e_63_63_7f_63_63_63,
        'C' => 0x3e_63_60_60_60_63_3e,
        'E' => 0x7f_60_60_7e_60_60_7f,
        'I' => 0x3f_0c_0c_0c_0c_0c_3f,
        'M' => 0x63_77_7f_6b_63_63_63,
        'N' => 0x63_73_7b_6f_67_63_63,
        'O' => 0x3e_63_63_63_63_63_3e,
        'P' => 0x7e_63_63_7e_60_60_60,
        'R' => 0x7e_63_63_7e_6c_66_63,
        'S' => 0x3f_60_60_3e_03_03_7e,
        'T' => 0x3f_0c_0c_0c_0c_0c_0c,
        'U' => 0x63_63_63_63_63_63_3e,
        'V' => 0x63_63_63_63_36_1c_08,
        'W' => 0x63_63_63_6b_7f_77_63,
        'X' => 0x63_36_1c_1c_1c_36_63,
        'Y' => 0x33_33_33_1e_0c_0c_0c,
        _ => 0,
    };
    rows >> (8 * (6 - row) + 6 - column) & 1 == 1
}
