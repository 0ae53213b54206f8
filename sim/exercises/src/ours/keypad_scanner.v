// A right answer, made of the modules from `tictactoe export --classic`.
module keypad_scanner #(
    parameter CLOCK_HZ = 100_000_000
) (
    input        clk,
    input  [3:0] rows,
    output [3:0] columns,
    output [3:0] key
);
    wire       step, done, closed, press;
    wire [3:0] pull_low, rows_n, columns_n, scanned_key, pressed_key;

    tictactoe_timebase #(.CYCLES_PER_TICK(CLOCK_HZ / 8000)) timebase (
        .clock(clk), .every_250us(step),
        .every_125us(), .every_2ms(), .every_16ms(), .every_32ms(), .phase()
    );
    tictactoe_synchroniser_key_pins synchroniser (
        .clock(clk), .pin({~pull_low, rows}), .synchronised({columns_n, rows_n})
    );
    tictactoe_column_scanner scanner (
        .clock(clk), .step(step), .rows_n(rows_n), .columns_n(columns_n),
        .pull_low(pull_low), .done(done), .closed(closed), .key(scanned_key)
    );
    tictactoe_key_debouncer debouncer (
        .clock(clk), .scan_done(done), .scanned_closed(closed), .scanned_key(scanned_key),
        .press(press), .key(pressed_key), .contact()
    );

    assign columns[0] = pull_low[0] ? 1'b0 : 1'bz;
    assign columns[1] = pull_low[1] ? 1'b0 : 1'bz;
    assign columns[2] = pull_low[2] ? 1'b0 : 1'bz;
    assign columns[3] = pull_low[3] ? 1'b0 : 1'bz;
    assign key = press && pressed_key <= 10 ? pressed_key : 4'd0;
endmodule
