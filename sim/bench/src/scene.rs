//! A [`Scene`] as the word that the netlist has.

use rust_hdl::prelude::{Bits, Synth, bits};
use tictactoe_hdl::game::Winner;
use tictactoe_hdl::video::Scene;

/// The scene as the bits of its signal.
pub fn encode(scene: Scene) -> u64 {
    Bits::<{ Scene::BITS }>::from(scene).into()
}

pub(crate) fn winner(code: u64) -> Winner {
    [Winner::Playing, Winner::X, Winner::O, Winner::Tie][code as usize]
}

/// The scene that has these bits.
pub fn decode(mut word: u64) -> Scene {
    let mut take = |width: u32| (word & ((1 << width) - 1), word >>= width).0;
    Scene {
        position: bits(take(18)),
        lines: bits(take(8)),
        winner: winner(take(2)),
        o_to_move: take(1) == 1,
        last_cell: bits(take(4)),
        score: bits(take(16)),
        against_computer: take(1) == 1,
        o_on_left: take(1) == 1,
    }
}

#[test]
fn each_bit_goes_there_and_back() {
    (0..Scene::BITS).for_each(|bit| assert_eq!(encode(decode(1 << bit)), 1 << bit));
}
