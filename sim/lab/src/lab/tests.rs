//! What a tab is told, in simulated time.

mod chance;

use super::*;
use serde_json::{Value, json};
use std::sync::LazyLock;
use tictactoe_bench::Config;

#[derive(Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Seen {
    position: String,
    status: String,
    moves: Vec<u8>,
    you: Option<String>,
    thinking: bool,
    taken: Option<u8>,
    lesson: Option<char>,
    wrong_key: bool,
    knows_wiring: bool,
    story: String,
    waiting: Vec<String>,
}

fn power_on(bench: Bench) -> Lab {
    let mut lab = Lab::new(bench);
    lab.wait(50);
    lab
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
        self.run(self.subject.bench().cycles_in(ms.into()));
    }

    /// Clicks each of these contacts, with no time in between.
    fn click(&mut self, contacts: &str) {
        for contact in contacts.split(' ') {
            self.send(json!({"type": "press", "contact": contact}));
            self.send(json!({"type": "release", "contact": contact}));
        }
    }

    /// Clicks them, and lets all that follows happen.
    fn play(&mut self, contacts: &str) -> Seen {
        self.click(contacts);
        self.wait(110 + 80 * contacts.split(' ').count() as u32);
        self.seen()
    }

    fn try_out(&mut self, tool: &str) -> String {
        self.send(json!({"type": tool}));
        self.wait(120);
        self.seen().story
    }

    /// The view as a tab gets it.
    fn seen(&self) -> Seen {
        serde_json::from_value(serde_json::to_value(self.view()).unwrap()).unwrap()
    }

    fn strip(&mut self) -> Strip {
        self.take_strip().unwrap()
    }
}

#[track_caller]
fn says(story: String, words: &str) {
    assert!(story.contains(words), "{story:?} should say {words:?}");
}

#[test]
fn the_score_and_learning_do_not_hide_the_game() {
    let mut lab = full();
    lab.send(json!({"type": "serial", "text": "14253d"}));
    lab.wait(600);
    assert_eq!((lab.seen().status, lab.seen().moves), ("X wins".into(), vec![1, 4, 2, 5, 3]));

    let view = lab.play("A 9 1 btnU btnL");
    assert_eq!(
        (&*view.position, &*view.status, view.lesson),
        ("........X", "O to move", Some('1'))
    );
}

#[test]
fn no_cycle_has_a_winner_to_move() {
    let mut lab = full();
    lab.play("1 4 2 5");
    lab.click("3");
    while lab.seen().position != "XXXOO...." {
        lab.run(1);
    }
    assert_eq!(lab.seen().status, "X wins");
}

#[test]
fn a_verdict_is_reported_with_its_digits() {
    let mut lab = full();
    lab.play("1 4 2 5");
    lab.click("3");
    let first_verdict = (0..10_000).find_map(|_| {
        lab.run(1);
        match lab.next_report() {
            Some(Report::View(view)) if view.game.status.as_deref() == Some("X wins") => {
                Some(view.digits)
            }
            _ => None,
        }
    });
    assert_eq!(first_verdict, Some([6; 4]));
}

#[test]
fn keys_buttons_switches_and_typing_count_in_the_order_given() {
    let mut lab = full();
    lab.click("9 8");
    lab.send(json!({"type": "serial", "text": "7"}));
    lab.click("6");
    lab.send(json!({"type": "flip", "switch": 15}));
    lab.send(json!({"type": "serial", "text": "2"}));
    lab.click("btnL 3");
    lab.wait(800);
    assert_eq!(lab.seen().moves, [9, 8, 7, 6, 1, 3]);
}

#[test]
fn the_view_has_the_side_the_search_and_a_taken_cell() {
    let mut lab = full();
    lab.send(json!({"type": "switches", "mask": 7, "value": 7}));
    lab.wait(50);
    assert_eq!((lab.seen().you, lab.seen().thinking), (Some("O".into()), true));
    lab.wait(150);
    let opening = lab.seen().moves[0];
    let view = lab.play(&opening.to_string());
    assert_eq!((view.taken, view.thinking), (Some(opening), false));
    says(view.story, "That cell is taken");
    assert_eq!(lab.play("C").taken, None);
}

#[test]
fn stepping_tells_the_same_story_as_running() {
    let [mut running, mut stepping] = [full(), full()];
    for lab in [&mut running, &mut stepping] {
        lab.send(json!({"type": "bounce", "ms": 10}));
        lab.click("5");
    }
    running.wait(100);
    let story = running.seen().story;
    let (_, verdict) = story.split_once(", and ").unwrap();
    says(verdict.into(), "as key 5. The register became 0x00100.");

    for _ in 0..40 {
        stepping.send(json!({"type": "step", "cycles": 64}));
        let Seen { story, moves, .. } = stepping.seen();
        assert!(!story.contains("no key"), "{story}");
        assert!(moves.is_empty() || story.ends_with(verdict), "{story}");
    }
    assert_eq!(stepping.strip().length, 20 * 64);
    stepping.send(json!({"type": "resume"}));
    stepping.wait(60);
    assert_eq!((stepping.seen().story, stepping.strip().contact), (story, running.strip().contact));
}

#[test]
fn each_key_is_told_with_its_own_effect() {
    let mut lab = full();
    says(lab.play("B").story, "There is no move to take back.");
    says(lab.play("C").story, "The computer chose a cell, and the register became 0x");
    says(lab.play("B").story, "The register became 0x00000.");
    says(lab.play("D").story, "It shows the score");
    says(lab.play("1 4 2 5 3 9").story, "The game is over");
    says(lab.play("C").story, "The game is over");
    lab.send(json!({"type": "switches", "mask": 3, "value": 3}));
    // Not the computer's reply; and an undo takes both moves back.
    says(lab.play("A 1").story, "The register became 0x00001.");
    says(lab.play("B").story, "The register became 0x00000.");
}

#[test]
fn a_press_that_does_not_count_has_its_reason() {
    let mut lab = full();
    says(
        lab.try_out("flex"),
        "closed 6 times, and no key was accepted: each closure was too short",
    );
    says(lab.try_out("chord"), "keys 5 and 6 were down together");
    says(lab.play("0").story, "no key was accepted: this key is unused");
    // Key 1 joins two rows, and key 6 passes for key 8.
    lab.rewire("1,3,2,7,4,9,8,10".parse().unwrap(), "Shuffled");
    says(lab.play("1").story, "no key was accepted: the design does not know this wiring");
    says(lab.play("6").story, "as key 8: the design does not know this wiring");
}

#[test]
fn learning_is_told_from_start_to_end() {
    let mut lab = full();
    says(lab.try_out("shuffle"), "Shuffled. The design expects another wiring");
    says(lab.play("btnU").story, "The design is learning the wiring: press key 1.");
    says(lab.play("1").story, "press key 2.");
    says(lab.play("9").story, "it cannot be key 2");
    says(lab.play("3").story, "Key 3 was pressed in place of key 2");
    says(lab.play("btnU").story, "Learning has ended.");
    let view = lab.play("btnU 1 2 3 A 4 7");
    assert!(view.knows_wiring);
    says(view.story, "ms. The design knows this wiring.");
    says(
        lab.try_out("unshuffle"),
        "Straightened. The design expects another wiring, so it needs to learn",
    );
}

#[test]
fn the_classic_design_is_told_as_it_is() {
    let mut lab = power_on(Bench::new(Config::REAL_TIME.classic()));
    says(lab.play("5").story, "The register became 0x00100.");
    says(lab.play("C").story, "this key is unused");
    says(lab.try_out("shuffle"), "cannot learn");
    assert!(lab.obey(Command::Flip { switch: 15 }).is_err());
    assert!(lab.play("btnC").moves.is_empty());
}

/// How many times the strip's contact closes.
fn closures(strip: &Strip) -> usize {
    strip.contact.as_ref().unwrap().matches("01").count()
}

#[test]
fn the_sentence_counts_the_closures_that_the_strip_shows() {
    let mut lab = full();
    lab.send(json!({"type": "bounce", "ms": 10}));
    lab.send(json!({"type": "press", "contact": "5"}));
    lab.wait(150);
    lab.send(json!({"type": "release", "contact": "5"}));
    lab.wait(100);
    let shown = closures(&lab.strip());
    assert!(shown > 1);
    says(lab.seen().story, &format!("Key 5 closed {shown} times, and was accepted once"));

    // A quick press has its release on the strip too.
    let (story, strip) = (lab.play("1").story, lab.strip());
    let contact = strip.contact.as_ref().unwrap();
    let released = contact[contact.find(&"1".repeat(1000)).unwrap()..].matches("01").count();
    let pressed = closures(&strip) - released;
    says(story, &format!("closed {pressed} times (and {released} more as it was let go)"));
}

#[test]
fn a_key_is_not_credited_with_the_computers_move() {
    // Perfect must answer a corner with the centre, and the 5 is pressed while it thinks.
    let mut lab = full();
    lab.send(json!({"type": "switches", "mask": 3, "value": 3}));
    lab.wait(100);
    lab.send(json!({"type": "flip", "switch": 15}));
    while !lab.seen().thinking {
        lab.run(16);
    }
    lab.subject.bench_mut().plan_touch(Key::with_legend('5').unwrap(), 0.0, 30.0);
    lab.wait(12);
    says(lab.seen().story, "as key 5. It waits until the computer has moved.");
    lab.wait(200);
    assert_eq!(lab.seen().moves, [1, 5]);
    says(lab.seen().story, "That cell is taken, so the move was refused.");
}

#[test]
fn a_second_key_waits_while_the_clock_is_paused() {
    let mut lab = full();
    lab.send(json!({"type": "pause"}));
    lab.click("5 btnC");
    assert_eq!(lab.seen().waiting, ["5", "btnC"]);
    lab.send(json!({"type": "step", "cycles": 640}));
    assert_eq!(lab.seen().waiting, ["btnC"]);
    lab.send(json!({"type": "resume"}));
    lab.wait(200);
    assert!(lab.seen().waiting.is_empty());
}

#[test]
fn after_a_wrong_key_there_is_one_sentence_with_the_way_out() {
    let mut lab = full();
    let first = lab.play("btnU 1 3");
    assert!(first.wrong_key);
    assert_eq!(
        first.story,
        "Key 3 was pressed in place of key 2, so the design is learning a wrong wiring: press \
         BTNU twice to start again."
    );
    for key in ["3", "2", "A"] {
        assert_eq!(lab.play(key).story, first.story);
    }
    let again = lab.play("btnU btnU");
    assert_eq!((again.wrong_key, again.lesson), (false, Some('1')));
    assert!(lab.play("1 2 3 A 4 7").knows_wiring);
}

#[test]
fn a_finished_game_keeps_its_sides() {
    let mut lab = full();
    lab.send(json!({"type": "switches", "mask": 3, "value": 3}));
    lab.play("C C C C C");
    lab.wait(500);
    lab.send(json!({"type": "flip", "switch": 2}));
    lab.wait(100);
    assert_eq!((&*lab.seen().status, lab.seen().you), ("Tie", Some("X".into())));
    assert_eq!(lab.play("A").you, Some("O".into()));
}
