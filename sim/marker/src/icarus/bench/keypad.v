`timescale 1ns / 1ps

// A 4x4 keypad with no diodes, and the pull-ups of its wires.
//
// Whoever uses it drives the wires with `level`, weakly. What is strong on a wire is then the
// design's own doing.
module check_keypad (
    input  wire [15:0] closed,      // Bit 4 * row + column.
    input  wire  [7:0] wires,       // Rows from the top in bits 0 to 3, then columns from the left.
    output wire  [7:0] level,
    output wire  [7:0] pulled_low,  // By the design.
    output wire  [7:0] driven_high
);
    // A switch passes a wire's strength on, and a pull overrides only what is weak.
    wire [7:0] or_high, or_low;
    nmos to_or_high[7:0] (or_high, wires, 8'hff);
    nmos to_or_low[7:0] (or_low, wires, 8'hff);
    assign (pull0, pull1) or_high = 8'hff;
    assign (pull0, pull1) or_low = 8'h00;
    assign pulled_low = ~or_high;
    assign driven_high = or_low;

    // A low spreads through closed keys, from row to column to row: three keys make a ghost.
    function [7:0] spread(input [7:0] pulled, input [15:0] keys);
        integer index, row;
        begin
            for (index = 0; index < 8; index = index + 1) spread[index] = pulled[index] === 1'b1;
            if (keys != 16'd0) repeat (3) for (row = 0; row < 4; row = row + 1) begin
                if (spread[row] || (spread[7:4] & keys[4 * row +: 4]) != 4'd0) begin
                    spread[row] = 1'b1;
                    spread[7:4] = spread[7:4] | keys[4 * row +: 4];
                end
            end
        end
    endfunction

    // A wire falls at once, and takes 15 us to rise.
    wire [7:0] low = spread(pulled_low, closed);
    reg  [7:0] lately_low;
    always @(low) lately_low <= #15_000 low;
    assign level = ~(low | lately_low);
endmodule
