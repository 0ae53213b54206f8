// A right answer, made of the modules from `tictactoe export --classic`.
module display_driver #(
    parameter CLOCK_HZ = 100_000_000
) (
    input         clk,
    input  [17:0] position,
    input         o_to_move,
    input   [1:0] winner,
    output  [6:0] seg,
    output  [3:0] an
);
    wire       every_32ms;
    wire [4:0] phase;
    wire [1:0] digit;
    wire [7:0] pattern;
    reg [19:0] last = 0;
    always @(posedge clk) last <= {winner, position};

    tictactoe_timebase #(.CYCLES_PER_TICK(CLOCK_HZ / 8000)) timebase (
        .clock(clk), .every_32ms(every_32ms), .phase(phase),
        .every_125us(), .every_250us(), .every_2ms(), .every_16ms()
    );
    tictactoe_lights lights (
        .clock(clk), .every_32ms(every_32ms), .position(position), .o_to_move(o_to_move),
        .winner(winner), .changed({winner, position} != last), .refused(1'b0), .contact(1'b0),
        .digit(digit), .pattern(pattern), .leds()
    );
    tictactoe_display_driver driver (
        .clock(clk), .phase(phase), .digit(digit), .pattern(pattern),
        .anodes_n(an), .segments_n(seg), .point_n()
    );
endmodule
