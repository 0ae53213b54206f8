//! Files that are odd, broken or many.

use crate::{Desk, answer, edited};
use serde_json::Value;

fn win_checker_with(from: &str, to: &str) -> String {
    edited(&answer("win_checker"), from, to)
}

fn adding(code: &str) -> String {
    win_checker_with("endmodule", &format!("{code}\nendmodule"))
}

#[test]
#[ignore = "needs Icarus"]
fn what_cannot_be_judged_is_named() {
    let output = "output  [1:0] winner";
    let assignment = "assign winner = verdict;";
    for (text, phrases) in [
        (win_checker_with("= position;", "= position"), &["does not compile", "my file.v:11"][..]),
        (adding("helper h();"), &["Unknown module type: helper", "Name the file"]),
        (adding("`include \"lost.vh\""), &["does not compile", "lost.vh"]),
        (win_checker_with(assignment, "always @* winner = verdict;"), &["must be a reg"]),
        (win_checker_with(output, "output winner"), &["wrong width", "Got: output winner"]),
        (win_checker_with("clk,", "clock,"), &["`clk` is missing", "Got: input clock"]),
        (win_checker_with("clk,", "clk, input reset,"), &["has no port `reset`"]),
        (win_checker_with("input         clk", "output clk"), &["wrong direction"]),
        (answer("keypad_scanner").replace("CLOCK_HZ", "HZ"), &["`CLOCK_HZ` is missing"]),
        (win_checker_with(assignment, ""), &["`winner` is not driven (Z)"]),
        (win_checker_with(assignment, "reg [1:0] r; assign winner = r;"), &["unknown (X)"]),
        (adding("initial #30000 $finish;"), &["ended before the check was done"]),
        (adding("initial begin $display(\"bye\"); $stop; end"), &["ended before", "Printed: bye"]),
        (win_checker_with("module win_checker", "module Win_Check"), &["`Win_Check` is not"]),
        ("// module win_checker".into(), &["holds no module"]),
        (" ".repeat((1 << 20) + 1), &["too large", "1 MiB"]),
    ] {
        Desk::new().write("my file.v", text).check(&["my file.v"]).assert(1, phrases);
    }
}

/// However slow the machine, these cannot end by themselves.
#[test]
#[ignore = "needs Icarus"]
fn a_simulation_that_never_ends_is_stopped() {
    for body in [";", "$write(\"again\");"] {
        let endless =
            format!("reg [3:0] i; always @(position) for (i = 0; i < 16; i = i + 1) {body}");
        let desk = Desk::new();
        let ran = desk.write("a.v", adding(&endless)).run(&["check", "--timeout", "2", "a.v"]);
        ran.assert(1, &["2 s", "never ends", "raise --timeout"]);
    }
}

#[test]
#[ignore = "needs Icarus"]
fn a_right_answer_passes_however_it_is_saved() {
    let plain = answer("win_checker");
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let delayed = win_checker_with("assign winner", "assign #1 winner");
    let chatty = "always @(posedge clk) $write(\"@check 7 \");";
    for (name, bytes) in [
        ("-o $x 'é'.V", format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes()),
        ("utf16.v", utf16),
        ("latin1.v", [b"// caf\xe9\n", plain.as_bytes()].concat()),
        ("system_verilog.v", plain.replace("wire full =", "logic full; assign full =").into()),
        ("keywords.sv", plain.replace("full", "final").into()),
        ("delayed.v", format!("`timescale 1ns / 1ps\n{delayed}").into()),
        ("chatty.v", adding(chatty).into()),
        (
            "reset.v",
            adding("reg r; wire c = clk; always @(posedge c, posedge full) r <= 0;").into(),
        ),
        ("with_bench.v", format!("{plain}module tb; initial $finish; endmodule").into()),
        ("sub/includes.v", win_checker_with("2'b11", "\n`include \"tie.vh\"\n").into()),
    ] {
        let desk = Desk::new();
        desk.write("sub/tie.vh", "2'b11\n").write(name, bytes);
        desk.check(&["--", name]).assert(0, &["PASS"]);
    }
}

const WRAPPER: &str = "module win_checker(input clk, input [17:0] position, output [1:0] winner);
    inner it(clk, position, winner);
endmodule";

#[test]
#[ignore = "needs Icarus"]
fn files_are_compiled_once_and_after_what_they_need() {
    let inner = win_checker_with("2'b11", "`TIE").replace("win_checker", "inner");
    let desk = Desk::new();
    desk.write("a.v", format!("`include \"inner.v\"\n{WRAPPER}"))
        .write("inner.v", inner)
        .write("tb.v", "module tb; win_checker broken(")
        .write("z.v", "`define TIE 2'b11");
    desk.check(&["."]).assert(0, &["PASS", "tb.v is not checked"]);
}

#[test]
#[ignore = "needs Icarus"]
fn a_waveform_replaces_only_an_earlier_one() {
    let desk = Desk::new();
    desk.run(&["exercise", "win_checker"]).assert(0, &[]);
    for _ in 0..2 {
        desk.check(&["win_checker.v"]).assert(1, &["Waveform: win_checker.v.vcd"]);
    }
    desk.write("win_checker.v.vcd", "mine");
    desk.check(&["win_checker.v"]).assert(1, &["X has the line", "no waveform was written"]);
    assert_eq!(desk.read("win_checker.v.vcd"), "mine");
}

#[test]
#[ignore = "needs Icarus"]
fn a_folder_is_marked_piece_by_piece() {
    let desk = Desk::new();
    let right = answer("win_checker");
    desk.write("class/a.v", &right)
        .write("class/b.v", win_checker_with("c3 & c5 & c7", "c3 & c5 & c8"))
        .write("class/c/src/top.v", WRAPPER)
        .write("class/c/src/inner.v", right.replace("win_checker", "inner"))
        .write("class/d/top.v", WRAPPER)
        .write("class/e.v", "module winchecker; endmodule");
    let ran = desk.check(&["--json", "class"]);
    assert_eq!(ran.status, 1);
    let marks: Vec<Value> = serde_json::from_str(&ran.said).unwrap();
    let summary = marks.iter().map(|mark| {
        let file = mark["file"].as_str().unwrap().replace('\\', "/");
        format!("{file} {} {} {}\n", mark["exercise"], mark["passed"], mark["failure"]["kind"])
    });
    expect_test::expect![[r#"
        class/a.v "win_checker" true null
        class/b.v "win_checker" false "behaviour"
        class/e.v null false "no_exercise"
        class/c/src/top.v "win_checker" true null
        class/d/top.v "win_checker" false "compile"
    "#]]
    .assert_eq(&summary.collect::<String>());
    assert_eq!((&marks[0]["cases_passed"], &marks[0]["cases"]), (&5478.into(), &5478.into()));
    assert!(desk.path(marks[1]["failure"]["waveform"].as_str().unwrap()).exists());
}
