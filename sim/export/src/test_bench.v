//
// Plays a win, a tie and a refused move on the pins of tictactoe.v, and ends with PASS or FAIL.
//
//     In Vivado     run project.tcl, then Run Simulation
//     In Icarus     iverilog -o tb.vvp tictactoe_tb.v tictactoe.v && vvp tb.vvp
//     In Verilator  verilator --binary --trace tictactoe_tb.v tictactoe.v && obj_dir/Vtictactoe_tb
//
// Run with +vcd to write tictactoe_tb.vcd. The games are at the end; add your own there.

`timescale 1ns / 1ps
`default_nettype none

module tictactoe_tb;
    // At 100 MHz one key press is millions of cycles. So the clock is slowed to 16 kHz, and the
    // design's divider is lowered to match: the keypad and the display keep their real times.
    localparam CYCLES_PER_TICK = 2;
    localparam CYCLES_PER_MS = 8 * CYCLES_PER_TICK;

    reg         clk = 1'b0;
    reg         btnC = 1'b0;
    wire  [7:0] @SOCKET@;
    wire [15:0] led;
    wire  [6:0] seg;
    wire        dp;
    wire  [3:0] an;

    initial forever #(500_000 / CYCLES_PER_MS) clk = !clk;

@DESIGN@

    task wait_ms(input integer ms);
        repeat (ms * CYCLES_PER_MS) @(negedge clk);
    endtask

    // ---- The keypad ----

    // The bit of @SOCKET@ for each row from the top, and for each column from the left.
    localparam [11:0] ROW_WIRES = {@ROWS@};
    localparam [11:0] COLUMN_WIRES = {@COLUMNS@};

    reg       closed = 1'b0;  // One key at a time, which joins these two wires.
    reg [2:0] row_wire = 3'd0, column_wire = 3'd0;
    reg       pull_row = 1'b0, pull_column = 1'b0;

    // On the board the pull-ups come from basys3.xdc, which a simulator does not read. Without
    // them an open wire is Z, and the design sees no key.
    genvar pin;
    generate for (pin = 0; pin < 8; pin = pin + 1) begin : keypad
        pullup (@SOCKET@[pin]);
        assign @SOCKET@[pin] =
            (pull_row && row_wire == pin) || (pull_column && column_wire == pin) ? 1'b0 : 1'bz;
    end endgenerate

    // A closed key passes the design's low on, either way, but must not hold its own low. It
    // takes two looks to let go of one wire and pull the other.
    initial forever @(posedge clk) repeat (2) #1000
        {pull_row, pull_column} = {
            closed && !@SOCKET@[column_wire] && !pull_column, closed && !@SOCKET@[row_wire] && !pull_row
        };

    // The contact chatters for 5 ms before it comes to rest.
    task bounce_to(input rest);
        repeat (5) begin
            closed = rest;
            repeat (CYCLES_PER_MS * 5 / 8) @(negedge clk);
            closed = !rest;
            repeat (CYCLES_PER_MS * 3 / 8) @(negedge clk);
            closed = rest;
        end
    endtask

    // Presses one of the keys 1 to 9.
    task press(input integer key);
        begin
            $display("Key %0d", key);
            row_wire = ROW_WIRES[9 - 3 * ((key - 1) / 3) +: 3];
            column_wire = COLUMN_WIRES[9 - 3 * ((key - 1) % 3) +: 3];
            bounce_to(1'b1);
            wait_ms(30);
            bounce_to(1'b0);
            wait_ms(40);
        end
    endtask

    task new_game;
        begin
            $display("btnC");
            btnC = 1'b1;
            wait_ms(50);
            btnC = 1'b0;
            wait_ms(50);
        end
    endtask

    // ---- The display, as an eye sees it ----

    // What each digit showed when it was last lit, as {dp, g, f, e, d, c, b, a}; 3 is the leftmost.
    reg [7:0] digits[0:3];

    integer anode;
    initial forever @(negedge clk)
        for (anode = 0; anode < 4; anode = anode + 1) if (!an[anode]) digits[anode] = ~{dp, seg};

    function [7:0] character(input [6:0] segments);
        case (segments)
            7'b0000000: character = " ";
            7'b0000110: character = "1";  // Also the I of tIE.
            7'b1011011: character = "2";
            7'b1111000: character = "t";
            7'b1111001: character = "E";
            default:    character = "?";
        endcase
    endfunction

    // A column of the board is a digit, and its rows are the segments a, g and d.
    function is_lit(input integer number);
        is_lit = digits[2 - (number - 1) % 3][number <= 3 ? 0 : number <= 6 ? 6 : 3];
    endfunction

    // ---- The checks ----

    task stop;
        begin
            $finish;
            wait_ms(1);  // Some simulators would run on to the next wait.
        end
    endtask

    task check(input [8*16-1:0] what, input [8*9-1:0] seen, input [8*9-1:0] expected);
        if (seen !== expected) begin
            $display("FAIL: %0s: expected \"%0s\", but saw \"%0s\"", what, expected, seen);
            stop;
        end
    endtask

    initial forever @(negedge clk) if ($time > 0 && ^{@SOCKET@, led, seg, dp, an} === 1'bx) begin
        $display("FAIL: a pin is X or Z: @SOCKET@ %b, led %b, seg %b, dp %b, an %b",
                 @SOCKET@, led, seg, dp, an);
        stop;
    end

    // Watches for long enough to tell X, which is solid, from O, which blinks.
    task expect_board(input [8*9-1:0] expected, input [7:0] turn);
        reg [9:1] ever_lit, ever_off;
        reg [8*9-1:0] seen;
        integer number;
        begin
            {ever_lit, ever_off} = 18'd0;
            repeat (15) begin
                for (number = 1; number <= 9; number = number + 1)
                    if (is_lit(number)) ever_lit[number] = 1'b1;
                    else ever_off[number] = 1'b1;
                wait_ms(20);
            end
            for (number = 1; number <= 9; number = number + 1)
                seen[8 * (9 - number) +: 8] =
                    !ever_lit[number] ? "." : ever_off[number] ? "O" : "X";
            $display("    %s\n    %s\n    %s", seen[71:48], seen[47:24], seen[23:0]);
            check("the board", seen, expected);
            check("the turn", {64'd0, character(digits[3][6:0])}, {64'd0, turn});
        end
    endtask

    // The verdict shows for a second, and then the final board does.
    task expect_end(input [8*4-1:0] verdict, input [8*9-1:0] board);
        reg [8*4-1:0] seen;
        integer digit;
        begin
            for (digit = 0; digit < 4; digit = digit + 1)
                seen[8 * digit +: 8] = character(digits[digit][6:0]);
            $display("    The display reads %s", seen);
            check("the verdict", {40'd0, seen}, {40'd0, verdict});
            wait_ms(1000);
            expect_board(board, " ");
        end
    endtask

    task expect_point(input [8*3-1:0] expected);
        check("the left point", {48'd0, digits[3][7] ? "lit" : "off"}, {48'd0, expected});
    endtask

    // ---- The games ----

    initial begin
        if ($test$plusargs("vcd")) begin
            $dumpfile("tictactoe_tb.vcd");
            $dumpvars(0, tictactoe_tb);
        end
        wait_ms(100);

        $display("== A win");
        press(1); expect_board("X........", "2");
        press(4); press(2); press(5); expect_board("XX.OO....", "1");
        press(9); press(6); expect_end("2222", "XX.OOO..X");

        $display("== A tie");
        new_game; expect_board(".........", "1");
        press(1); press(2); press(3); press(5); press(4); press(6); press(8); press(7);
        press(9); expect_end("t1E ", "XOXXOOOXX");

        $display("== A refused move");
        new_game;
        press(5); expect_point("off");
        press(5); expect_point("lit"); expect_board("....X....", "2");

        $display("PASS");
        stop;
    end
endmodule

`default_nettype wire
