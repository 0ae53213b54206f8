//! The five exercises.

use crate::case::Suite;
use crate::judges;
use Direction::{Inout, Input, Output};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
    Inout,
}

/// A port's direction, width and name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Port<'a>(pub Direction, pub usize, pub &'a str);

impl std::fmt::Display for Port<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(direction, width, name) = self;
        let direction = match direction {
            Input => "input",
            Output => "output",
            Inout => "inout",
        };
        match width {
            0 | 1 => write!(f, "{direction} {name}"),
            _ => write!(f, "{direction} [{}:0] {name}", width - 1),
        }
    }
}

pub struct Exercise {
    /// Also the name of its module.
    pub name: &'static str,
    pub summary: &'static str,
    pub skeleton: &'static str,
    pub ports: &'static [Port<'static>],
    /// It keeps real time, so it has the parameter `CLOCK_HZ`.
    pub keeps_time: bool,
    /// The name and the width of each value that its bench reports, from the left.
    pub watched: &'static [(&'static str, usize)],
    pub suites: fn() -> Vec<Suite>,
    /// What a pass has shown.
    pub covers: &'static str,
}

const CLK: Port = Port(Input, 1, "clk");
const SEG: Port = Port(Output, 7, "seg");
const AN: Port = Port(Output, 4, "an");

/// The only exercise whose ports are the board's pins.
pub const WHOLE_GAME: &str = "classic_game";

pub static EXERCISES: [Exercise; 5] = [
    Exercise {
        name: "win_checker",
        summary: "three in a line, or a full board",
        skeleton: include_str!("skeletons/win_checker.v"),
        ports: &[CLK, Port(Input, 18, "position"), Port(Output, 2, "winner")],
        keeps_time: false,
        watched: &[("winner", 2)],
        suites: judges::win_checker::suites,
        covers: "every position that a game can reach",
    },
    Exercise {
        name: "game_control",
        summary: "the position register, and whose turn it is",
        skeleton: include_str!("skeletons/game_control.v"),
        ports: &[
            CLK,
            Port(Input, 4, "key"),
            Port(Input, 2, "winner"),
            Port(Output, 18, "position"),
            Port(Output, 1, "o_to_move"),
        ],
        keeps_time: false,
        watched: &[("position", 18), ("o_to_move", 1)],
        suites: judges::game_control::suites,
        covers: "a game to every position, and each move that must be refused there",
    },
    Exercise {
        name: "display_driver",
        summary: "the board on four multiplexed digits",
        skeleton: include_str!("skeletons/display_driver.v"),
        ports: &[
            CLK,
            Port(Input, 18, "position"),
            Port(Input, 1, "o_to_move"),
            Port(Input, 2, "winner"),
            SEG,
            AN,
        ],
        keeps_time: true,
        watched: &[("seg", 7), ("an", 4)],
        suites: judges::display_driver::suites,
        covers: "both marks in every cell, the turn, the blink and the verdicts",
    },
    Exercise {
        name: "keypad_scanner",
        summary: "one pulse for each press of a keypad that bounces",
        skeleton: include_str!("skeletons/keypad_scanner.v"),
        ports: &[CLK, Port(Input, 4, "rows"), Port(Output, 4, "columns"), Port(Output, 4, "key")],
        keeps_time: true,
        watched: &[("key", 4), ("pulled_low", 8), ("driven_high", 8)],
        suites: judges::keypad_scanner::suites,
        covers: "every key, bounce, drop-outs, touches and chords",
    },
    Exercise {
        name: WHOLE_GAME,
        summary: "the whole game, on the board's pins",
        skeleton: include_str!("skeletons/classic_game.v"),
        ports: &[
            CLK,
            Port(Input, 1, "btnC"),
            Port(Inout, 8, "JA"),
            Port(Output, 16, "led"),
            SEG,
            Port(Output, 1, "dp"),
            AN,
        ],
        keeps_time: true,
        watched: &[("seg", 7), ("an", 4), ("pulled_low", 8), ("driven_high", 8)],
        suites: judges::classic_game::suites,
        covers: "whole games, played on the keypad and read from the display",
    },
];

/// The exercise with exactly this name.
pub fn named(name: &str) -> Option<&'static Exercise> {
    EXERCISES.iter().find(|exercise| exercise.name == name)
}

/// The names, for a message.
pub fn names() -> String {
    EXERCISES.each_ref().map(|exercise| exercise.name).join(", ")
}
