use crate::{run, run_in};
use std::fs;
use std::path::Path;

const FILES: [&str; 4] = ["tictactoe.v", "basys3.xdc", "build.tcl", "project.tcl"];

/// What it printed, and the four files.
fn export(options: &[&str]) -> (crate::Ran, [String; 4]) {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(folder.path(), &[&["export"], options].concat(), "");
    (ran, FILES.map(|name| fs::read_to_string(folder.path().join("build").join(name)).unwrap()))
}

#[test]
fn it_is_the_same_each_time_and_ends_with_the_next_command() {
    let (ran, files) = export(&[]);
    let script = Path::new("build").join("build.tcl");
    assert!(ran.out.ends_with(&format!("vivado -mode batch -source {}\n", script.display())));
    assert!(files == export(&[]).1);
    assert!(files[0].contains("\nmodule tictactoe_win_checker (") && !files[0].contains('$'));
}

#[test]
fn the_copies_in_constraints_are_current() {
    for (name, text) in FILES.into_iter().zip(export(&[]).1).skip(1) {
        // To bring one up to date, run this with UPDATE_EXPECT=1.
        expect_test::expect_file![
            Path::new(env!("CARGO_MANIFEST_DIR")).join("constraints").join(name)
        ]
        .assert_eq(&text);
    }
}

#[test]
fn the_ports_are_those_of_the_master_xdc() {
    let ports = |options| {
        let verilog = export(options).1[0].clone();
        let list = verilog.split_once("\n) (\n").unwrap().1.split_once("\n);").unwrap().0;
        let declarations =
            list.lines().filter_map(|line| line.split("//").next()?.split_whitespace().last());
        declarations.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ports(&["--classic"]), "clk, btnC, JA, led, seg, dp, an");
    let full = "clk, sw, btnC, btnU, btnL, btnR, btnD, RsRx, JA, led, seg, dp, an, \
                vgaRed, vgaGreen, vgaBlue, Hsync, Vsync, RsTx";
    assert_eq!(ports(&[]), full);
}

#[test]
fn the_classic_verilog_is_short_and_every_module_has_its_comment() {
    assert!(export(&["--classic"]).1[0].lines().count() <= 1000);
    let verilog = &export(&[]).1[0];
    assert!(verilog.is_ascii() && verilog.lines().all(|line| line.len() <= 104));
    for (before, line) in verilog.lines().zip(verilog.lines().skip(1)) {
        assert!(!line.starts_with("module") || before.starts_with("// "), "{line}");
    }
    for parameter in ["TICK = 16'd12500", "BIT = 16'd868", "PIXEL = 16'd4"] {
        assert!(verilog.contains(&format!("parameter [15:0] CYCLES_PER_{parameter}")));
    }
}

#[test]
fn the_xdc_keeps_to_what_nextpnr_reads() {
    let xdc = &export(&[]).1[1];
    for line in xdc.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        assert!(
            ["set_property ", "create_clock ", "set_false_path "]
                .iter()
                .any(|command| line.starts_with(command))
        );
        assert!(!line.contains(['*', ';', '#', '\\']) && !line.contains("get_cells"), "{line}");
    }
    assert_eq!(xdc.matches("PULLTYPE PULLUP [get_ports {JA[").count(), 8);
}

#[test]
fn the_header_regenerates_the_file() {
    let (_, files) = export(&["--classic", "--keypad", "PMOD-KYPD", "--clock-hz", "50_000_000"]);
    assert!(files[1].contains("-period 20.000"));
    let command: Vec<&str> = files[0].lines().nth(1).unwrap().split_whitespace().skip(3).collect();
    assert_eq!(command, ["--classic", "--keypad", "10,9,8,7,4,3,2,1", "--clock-hz", "50000000"]);
    assert!(export(&command).1 == files);
}

#[test]
fn awkward_clocks_and_paths_get_a_warning() {
    for (hz, vga, baud) in
        [("25000000", false, false), ("1843200", true, false), ("1000000", true, true)]
    {
        let warnings = export(&["--clock-hz", hz]).0.err;
        assert_eq!(
            (warnings.contains("VGA"), warnings.contains("baud")),
            (vga, baud),
            "{warnings}"
        );
    }
    for folder in ["my files", "a[1]", "$HOME", "café"] {
        let ran = run(&["export", "--classic", "--out", folder], "");
        assert!(ran.status == 0 && ran.err.contains("Vivado does not support"), "{folder}");
    }
}

#[test]
fn bad_options_name_their_remedy() {
    for (option, value, reason) in [
        ("--clock-hz", "999999", "1000000 to 200000000"),
        ("--clock-hz", "200000001", "1000000 to 200000000"),
        ("--keypad", "1,2,3,4,5,6,7,8", "pin 5 carries power or ground"),
        ("--keypad", "1,2,3,4,7,8,9,9", "pin 9 is listed twice"),
        ("--keypad", "1,2,3", "8 wires, not 3"),
        ("--keypad", "rubber", "membrane, pmod-kypd"),
    ] {
        run(&["export", option, value], "").assert_refused(2, reason);
    }
}

#[test]
fn it_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let (export, file) =
        (|| run_in(folder.path(), &["export", "--out", "."], ""), |name| folder.path().join(name));
    fs::write(file("notes.txt"), "mine").unwrap();
    fs::write(file("build.tcl"), "mine too").unwrap();
    export().assert_refused(1, "build.tcl was not written by tictactoe");
    assert!(
        fs::read_to_string(file("build.tcl")).unwrap() == "mine too"
            && !file("tictactoe.v").exists()
    );

    fs::remove_file(file("build.tcl")).unwrap();
    assert_eq!((export().status, export().status), (0, 0));
    assert_eq!(fs::read_to_string(file("notes.txt")).unwrap(), "mine");
    run_in(folder.path(), &["export", "--out", "notes.txt"], "")
        .assert_refused(1, "choose another --out");
}
