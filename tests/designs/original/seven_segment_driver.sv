// The turn on the left digit, and the board's columns on the others. Player 2's marks blink.
module seven_segment_driver (
    input  logic        clk,
    input  logic [17:0] position,
    input  logic        second_to_move,
    output logic  [6:0] seg,
    output logic  [3:0] an
);
    // FAULT: the counter's bits are used as clocks.
    logic [24:0] divider;
    logic  [1:0] digit;
    logic        blink;
    always_ff @(posedge clk) divider <= divider + 1;
    always_ff @(posedge divider[16]) digit <= digit + 1;
    always_ff @(posedge divider[24]) blink <= !blink;

    assign an = ~(4'b0001 << digit);

    // FAULT: digit 0 is on the right, but gets the left column, so the board is mirrored.
    logic [17:0] shown;
    assign shown = (position & {9{blink, 1'b1}}) >> 2 * digit;

    // FAULT: this register makes the segments come one digit late.
    always_ff @(posedge divider[16])
        if (digit == 3) seg <= second_to_move ? 7'b0100100 : 7'b1111001;
        else seg <= ~{|shown[7:6], 2'b00, |shown[13:12], 2'b00, |shown[1:0]};
endmodule
