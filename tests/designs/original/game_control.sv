// The position, with two bits for each cell, and whose turn it is.
// FAULT: it takes moves after the end of the game.
module game_control (
    input  logic        clk,
    input  logic        reset,
    input  logic  [3:0] key,
    output logic [17:0] position,
    output logic        second_to_move
);
    always_ff @(posedge clk or posedge reset)
        if (reset) begin
            position <= 0;
            second_to_move <= 0;
        end else if (key != 0 && position[2 * key - 2 +: 2] == 0) begin
            // FAULT: player 2's mark should be 2'b10.
            position[2 * key - 2 +: 2] <= 2'b01;
            second_to_move <= !second_to_move;
        end
endmodule
