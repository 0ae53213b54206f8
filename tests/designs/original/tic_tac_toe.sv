// A game with the faults that a first attempt often has. Each is marked FAULT, and is meant.
module tic_tac_toe (
    input  logic       clk,
    input  logic       reset,
    input  logic [3:0] rows,
    output logic [3:0] columns,
    output logic [6:0] seg,
    output logic [3:0] an,
    output logic [1:0] led       // The verdict.
);
    logic  [3:0] key;
    logic [17:0] position;
    logic        second_to_move;
    // FAULT: one bit, so player 2's win is lost, and a tie looks like a win of player 1.
    logic        verdict;

    move_submit keypad (clk, rows, columns, key);
    game_control control (clk, reset, key, position, second_to_move);
    win_check judge (position, verdict);
    seven_segment_driver display (clk, position, second_to_move, seg, an);

    assign led = verdict;
endmodule
