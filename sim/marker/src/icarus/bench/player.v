`timescale 1ns / 1ps

// Makes the clock, plays the inputs in check_steps.txt, and prints the outputs.
//
// A line of that file is a number of cycles, and the inputs for them in hexadecimal. The inputs
// change while the clock is low, and the outputs are read just before it rises. They are printed
// when they change, and in every 256th cycle to show that time passes. Each starts a new line,
// whatever the design has left there with $write.
module check_player #(
    parameter CLOCK_HZ = 100_000_000,
    parameter INPUTS = 1,
    parameter OUTPUTS = 1
) (
    output reg                clk,
    output reg   [INPUTS-1:0] inputs,
    input  wire [OUTPUTS-1:0] outputs
);
    localparam real QUARTER = 0.25e9 / CLOCK_HZ;
    localparam KEYPAD_RISE = 20_000;

    integer steps, cycles, cycle;
    reg  [INPUTS-1:0] wanted;
    reg [OUTPUTS-1:0] printed;

    initial begin
        steps = $fopen("check_steps.txt", "r");
        cycle = 0;
        clk = 1'b0;
        #1 inputs = 0;
        #KEYPAD_RISE;
        while ($fscanf(steps, "%d %h", cycles, wanted) == 2) begin
            repeat (cycles) begin
                #QUARTER inputs = wanted;
                #QUARTER if (outputs !== printed || cycle[7:0] == 8'd0) begin
                    printed = outputs;
                    $display("\n@check %0d %b", cycle, outputs);
                    if (cycle[7:0] == 8'd0) $fflush;
                end
                clk = 1'b1;
                #(2 * QUARTER) clk = 1'b0;
                cycle = cycle + 1;
            end
        end
        $display("\n@check %0d %b", cycle, outputs);
        $fclose(steps);
        $finish;
    end
endmodule
