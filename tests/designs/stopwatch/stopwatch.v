// A stopwatch, written as students often do: with divided clocks, an asynchronous reset and no
// power-on values. It shows seconds and hundredths. BTNU starts and stops it, and BTNC clears it.
module stopwatch (
    input            CLK100MHZ,
    input            clear,
    input            start_stop,
    output reg [0:6] segments,  // a to g
    output           point,
    output     [4:1] digits,    // 4 is on the left
    output           running_led
);
    wire clock_100hz, clock_1khz;
    divider #(500_000) slow (CLK100MHZ, clock_100hz);
    divider #(50_000) quick (CLK100MHZ, clock_1khz);

    // Samples that are 10 ms apart see no bounce.
    reg [1:0] samples;
    reg running;
    always @(posedge clock_100hz) samples <= {samples[0], start_stop};
    always @(negedge clock_100hz or posedge clear)
        if (clear) running <= 0;
        else if (samples == 2'b01) running <= !running;
    assign running_led = running;

    wire [15:0] shown;
    wire [4:0] carry;
    assign carry[0] = running;
    genvar i;
    generate for (i = 0; i < 4; i = i + 1) begin : decades
        decade counter (clock_100hz, clear, carry[i], shown[4 * i +: 4], carry[i + 1]);
    end endgenerate

    reg [1:0] place;
    always @(posedge clock_1khz) place <= place + 1;
    assign digits = ~(4'b0001 << place);
    assign point = place != 2;

    always @(*)
        case (shown[4 * place +: 4])
            0: segments = 7'b0000001;
            1: segments = 7'b1001111;
            2: segments = 7'b0010010;
            3: segments = 7'b0000110;
            4: segments = 7'b1001100;
            5: segments = 7'b0100100;
            6: segments = 7'b0100000;
            7: segments = 7'b0001111;
            8: segments = 7'b0000000;
            default: segments = 7'b0000100;
        endcase
endmodule
