// A clock that changes after each HALF cycles.
module divider #(
    parameter HALF = 2
) (
    input      fast,
    output reg slow
);
    integer count;

    always @(posedge fast)
        if (count >= HALF - 1) begin
            count <= 0;
            slow <= !slow;
        end else count <= count + 1;
endmodule

// One decimal digit.
module decade (
    input            clock,
    input            clear,
    input            enable,
    output reg [3:0] value,
    output           carry
);
    assign carry = enable && value == 9;

    always @(posedge clock or posedge clear)
        if (clear) value <= 0;
        else if (enable) value <= carry ? 0 : value + 1;
endmodule
