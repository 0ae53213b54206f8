// A test bench, which is no part of the design and must be passed over.
`timescale 1ns / 1ps
module stopwatch_tb;
    reg clock = 0, clear = 1;
    always #5 clock = !clock;

    stopwatch watch (.CLK100MHZ(clock), .clear(clear), .start_stop(1'b0));

    initial begin
        repeat (10) @(posedge clock);
        clear = 0;
        #1000 $finish;
    end
endmodule
