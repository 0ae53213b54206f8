// A right answer, made of the modules from `tictactoe export --classic`.
module win_checker (
    input         clk,
    input  [17:0] position,
    output  [1:0] winner
);
    tictactoe_win_checker ours (.clock(clk), .position(position), .winner(winner), .lines());
endmodule
