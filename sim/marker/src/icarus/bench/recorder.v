`timescale 1ns / 1ps

// Records the bench that CHECK_BENCH names, if the simulation is started with +record.
module check_recorder;
    // It changes once, to start each `always @(*)` of the design.
    reg wake;
    initial #0 wake = 1'b0;

`ifdef CHECK_BENCH
    initial if ($test$plusargs("record")) begin
        $dumpfile("check_recording.vcd");
        $dumpvars(1, `CHECK_BENCH);
        $dumpvars(0, `CHECK_BENCH.yours);
    end
`endif
endmodule
