//! What a tab is told, in simulated time.

use super::*;
use crate::protocol::Strip;
use serde_json::{Value, json};
use std::sync::LazyLock;
use tictactoe_bench::Config;

fn power_on(bench: Bench) -> Lab {
    let mut board = Lab::new(bench);
    board.wait(50);
    board
}

fn full() -> Lab {
    static BENCH: LazyLock<Bench> = LazyLock::new(|| Bench::endless(Config::REAL_TIME).unwrap());
    power_on(BENCH.clone())
}

impl Lab {
    fn send(&mut self, command: Value) {
        self.obey(serde_json::from_value(command).unwrap()).unwrap();
    }

    fn wait(&mut self, ms: u32) {
        self.run(self.bench.cycles_in(ms.into()) as u32);
    }

    /// Clicks each of these contacts, with no time in between.
    fn click(&mut self, contacts: &str) {
        for contact in contacts.split(' ') {
            self.send(json!({"type": "press", "contact": contact}));
            self.send(json!({"type": "release", "contact": contact}));
        }
    }

    /// Clicks them, and lets all that follows happen.
    fn play(&mut self, contacts: &str) -> View {
        self.click(contacts);
        self.wait(110 + 80 * contacts.split(' ').count() as u32);
        self.view()
    }

    fn try_out(&mut self, tool: &str) -> String {
        self.send(json!({"type": tool}));
        self.wait(120);
        self.view().story
    }

    fn strip(&mut self) -> Strip {
        self.scope.take_news().unwrap()
    }
}

#[track_caller]
fn says(story: String, words: &str) {
    assert!(story.contains(words), "{story:?} should say {words:?}");
}

#[test]
fn the_score_and_a_lesson_do_not_hide_the_game() {
    let mut board = full();
    board.send(json!({"type": "serial", "text": "14253d"}));
    board.wait(600);
    assert_eq!((board.view().status, board.view().moves), ("X wins".into(), vec![1, 4, 2, 5, 3]));

    let view = board.play("A 9 1 btnU btnL");
    assert_eq!(
        (&*view.position, &*view.status, view.lesson),
        ("........X", "O to move", Some('1'))
    );
}

#[test]
fn no_cycle_has_a_winner_to_move() {
    let mut board = full();
    board.play("1 4 2 5");
    board.click("3");
    while board.view().position != "XXXOO...." {
        board.run(1);
    }
    assert_eq!(board.view().status, "X wins");
}

#[test]
fn a_verdict_is_reported_with_its_digits() {
    let mut board = full();
    board.play("1 4 2 5");
    board.click("3");
    let first_verdict = (0..10_000).find_map(|_| {
        board.run(1);
        match board.next_report() {
            Some(Report::View(view)) if view.status == "X wins" => Some(view.digits),
            _ => None,
        }
    });
    assert_eq!(first_verdict, Some([6; 4]));
}

#[test]
fn keys_buttons_switches_and_typing_count_in_the_order_given() {
    let mut board = full();
    board.click("9 8");
    board.send(json!({"type": "serial", "text": "7"}));
    board.click("6");
    board.send(json!({"type": "flip", "switch": 15}));
    board.send(json!({"type": "serial", "text": "2"}));
    board.click("btnL 3");
    board.wait(800);
    assert_eq!(board.view().moves, [9, 8, 7, 6, 1, 3]);
}

#[test]
fn the_view_has_the_side_the_search_and_a_taken_cell() {
    let mut board = full();
    board.send(json!({"type": "switches", "mask": 7, "value": 7}));
    board.wait(50);
    assert_eq!((board.view().you, board.view().thinking), (Some("O".into()), true));
    board.wait(150);
    let opening = board.view().moves[0];
    let view = board.play(&opening.to_string());
    assert_eq!((view.taken, view.thinking), (Some(opening), false));
    says(view.story, "That cell is taken");
    assert_eq!(board.play("C").taken, None);
}

#[test]
fn stepping_tells_the_same_story_as_running() {
    let [mut running, mut stepping] = [full(), full()];
    for board in [&mut running, &mut stepping] {
        board.send(json!({"type": "bounce", "ms": 10}));
        board.click("5");
    }
    running.wait(100);
    let story = running.view().story;
    let (_, verdict) = story.split_once(", and ").unwrap();
    says(verdict.into(), "as key 5. The register became 0x00100.");

    for _ in 0..40 {
        stepping.send(json!({"type": "step", "cycles": 64}));
        let View { story, moves, .. } = stepping.view();
        assert!(!story.contains("no key"), "{story}");
        assert!(moves.is_empty() || story.ends_with(verdict), "{story}");
    }
    assert_eq!(stepping.strip().length, 20 * 64);
    stepping.send(json!({"type": "resume"}));
    stepping.wait(60);
    assert_eq!((stepping.view().story, stepping.strip().contact), (story, running.strip().contact));
}

#[test]
fn each_key_is_told_with_its_own_effect() {
    let mut board = full();
    says(board.play("B").story, "There is no move to take back.");
    says(board.play("C").story, "The computer chose a cell, and the register became 0x");
    says(board.play("B").story, "The register became 0x00000.");
    says(board.play("D").story, "It shows the score");
    says(board.play("1 4 2 5 3 9").story, "The game is over");
    says(board.play("C").story, "The game is over");
    board.send(json!({"type": "switches", "mask": 3, "value": 3}));
    // Not the computer's reply; and an undo takes both moves back.
    says(board.play("A 1").story, "The register became 0x00001.");
    says(board.play("B").story, "The register became 0x00000.");
}

#[test]
fn a_press_that_does_not_count_has_its_reason() {
    let mut board = full();
    says(
        board.try_out("flex"),
        "closed 6 times, and no key was accepted: each closure was too short",
    );
    says(board.try_out("chord"), "keys 5 and 6 were down together");
    says(board.play("0").story, "no key was accepted: this key is unused");
    // Key 1 joins two rows, and key 6 passes for key 8.
    board.rewire("1,3,2,7,4,9,8,10".parse().unwrap(), "Shuffled");
    says(board.play("1").story, "no key was accepted: the design does not know this wiring");
    says(board.play("6").story, "as key 8: the design does not know this wiring");
}

#[test]
fn a_lesson_is_told_from_start_to_end() {
    let mut board = full();
    says(board.try_out("shuffle"), "Shuffled. The design expects another wiring");
    says(board.play("btnU").story, "The lesson asks for key 1.");
    says(board.play("1").story, "Next is key 2.");
    says(board.play("9").story, "it cannot be key 2");
    says(board.play("3").story, "the lesson is spoiled");
    says(board.play("btnU").story, "The lesson is over.");
    let view = board.play("btnU 1 2 3 A 4 7");
    assert!(view.knows_wiring);
    says(view.story, "The lesson is complete. The design knows this wiring.");
    says(
        board.try_out("unshuffle"),
        "Straightened. The design expects another wiring, so it needs to learn",
    );
}

#[test]
fn the_classic_design_is_told_as_it_is() {
    let mut board = power_on(Bench::new(Config::REAL_TIME.classic()));
    says(board.play("5").story, "The register became 0x00100.");
    says(board.play("C").story, "this key is unused");
    says(board.try_out("shuffle"), "cannot learn");
    assert!(board.obey(Command::Flip { switch: 15 }).is_err());
    assert!(board.play("btnC").moves.is_empty());
}
