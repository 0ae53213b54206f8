// A right answer, made of the modules from `tictactoe export --classic`.
module game_control (
    input         clk,
    input   [3:0] key,
    input   [1:0] winner,
    output [17:0] position,
    output        o_to_move
);
    tictactoe_game_control ours (
        .clock(clk), .action(key), .winner(winner), .position(position), .o_to_move(o_to_move),
        .changed(), .refused()
    );
endmodule
