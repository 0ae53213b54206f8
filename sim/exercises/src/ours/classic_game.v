// The top of "Play it". One of these four blocks is the student's, and three are ours.
module classic_game (
    input         clk,
    input         btnC,
    inout   [7:0] JA,
    output [15:0] led,
    output  [6:0] seg,
    output        dp,
    output  [3:0] an
);
    wire        again, o_to_move;
    wire  [1:0] winner;
    wire  [3:0] key;
    wire [17:0] position;

    tictactoe_synchroniser_button_pin button_pin (.clock(clk), .pin(btnC), .synchronised(again));

    // Game control is promised a key of one cycle.
    reg was_down = 1'b0;
    always @(posedge clk) was_down <= again;

    keypad_scanner scanner (.clk(clk), .rows(JA[3:0]), .columns(JA[7:4]), .key(key));
    game_control control (
        .clk(clk), .key(again && !was_down ? 4'd10 : key), .winner(winner), .position(position),
        .o_to_move(o_to_move)
    );
    win_checker referee (.clk(clk), .position(position), .winner(winner));
    display_driver display (
        .clk(clk), .position(position), .o_to_move(o_to_move), .winner(winner), .seg(seg), .an(an)
    );

    assign led = 16'd0;
    assign dp = 1'b1;
endmodule
