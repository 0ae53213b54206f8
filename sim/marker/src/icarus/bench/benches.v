`timescale 1ns / 1ps

// One bench for each exercise. They only connect; the catalogue lists the outputs in this order.

module check_win_checker #(parameter CLOCK_HZ = 100_000_000);
    wire        clk;
    wire [17:0] position;
    wire  [1:0] winner;

    check_player #(CLOCK_HZ, 18, 2) player (clk, position, winner);
    win_checker yours (.clk(clk), .position(position), .winner(winner));
endmodule

module check_game_control #(parameter CLOCK_HZ = 100_000_000);
    wire        clk, o_to_move;
    wire  [3:0] key;
    wire  [1:0] winner;
    wire [17:0] position;

    check_player #(CLOCK_HZ, 6, 19) player (clk, {winner, key}, {position, o_to_move});
    game_control yours (
        .clk(clk), .key(key), .winner(winner), .position(position), .o_to_move(o_to_move)
    );
endmodule

module check_display_driver #(parameter CLOCK_HZ = 100_000_000);
    wire        clk, o_to_move;
    wire [17:0] position;
    wire  [1:0] winner;
    wire  [6:0] seg;
    wire  [3:0] an;

    check_player #(CLOCK_HZ, 21, 11) player (clk, {winner, o_to_move, position}, {seg, an});
    display_driver #(.CLOCK_HZ(CLOCK_HZ)) yours (
        .clk(clk), .position(position), .o_to_move(o_to_move), .winner(winner), .seg(seg), .an(an)
    );
endmodule

module check_keypad_scanner #(parameter CLOCK_HZ = 100_000_000);
    wire        clk;
    wire [15:0] closed;
    wire  [7:0] wires, level, pulled_low, driven_high;
    wire  [3:0] key;

    assign (weak0, weak1) wires = level;
    check_keypad keypad (closed, wires, level, pulled_low, driven_high);
    check_player #(CLOCK_HZ, 16, 20) player (clk, closed, {key, pulled_low, driven_high});
    keypad_scanner #(.CLOCK_HZ(CLOCK_HZ)) yours (
        .clk(clk), .rows(level[3:0]), .columns(wires[7:4]), .key(key)
    );
endmodule

module check_classic_game #(parameter CLOCK_HZ = 100_000_000);
    wire        clk, btnC;
    wire [15:0] closed;
    wire  [7:0] JA, level, pulled_low, driven_high;
    wire  [6:0] seg;
    wire  [3:0] an;

    assign (weak0, weak1) JA = level;
    check_keypad keypad (closed, JA, level, pulled_low, driven_high);
    check_player #(CLOCK_HZ, 17, 27) player (
        clk, {btnC, closed}, {seg, an, pulled_low, driven_high}
    );
    classic_game #(.CLOCK_HZ(CLOCK_HZ)) yours (
        .clk(clk), .btnC(btnC), .JA(JA), .led(), .seg(seg), .dp(), .an(an)
    );
endmodule
