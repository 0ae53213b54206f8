// Scans the keypad, and names the cell whose key is down.
// FAULT: there is no debouncing, and the XDC gives the rows no pull-ups.
module move_submit (
    input  logic       clk,
    input  logic [3:0] rows,
    output logic [3:0] columns,
    output logic [3:0] key
);
    // FAULT: a column has 10 ns, which is too short for the rows to follow.
    logic [1:0] column;
    always_ff @(posedge clk) column <= column + 1;

    // FAULT: the other columns are driven high, so two keys in a row are a short circuit.
    assign columns = ~(4'b0001 << column);

    always_comb
        if (column == 3) key = 0;
        else if (!rows[0]) key = 1 + column;
        else if (!rows[1]) key = 4 + column;
        else if (!rows[2]) key = 7 + column;
        else key = 0;
endmodule
