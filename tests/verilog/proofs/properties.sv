// What holds of the exported Verilog in every cycle, whatever happens on its input pins.
//
// The named outputs are the claims. The wires called lemma_* say how the registers hang
// together; induction needs them, and they are proved along with the rest.
module properties(
    input clk,
    input [15:0] sw,
    input [4:0] buttons,
    input RsRx,
    output no_cell_holds_11, marks_stay, turns_alternate, counts_balance,
    output winner_is_right, winner_stays,
    output one_wire_low, one_digit_lit, segments_change_in_the_dark, one_action_a_press,
    output all_hold
);
    localparam NEW_GAME = 10, UNDO = 11;

    // The script makes ports of the pads' register and of the history's memory.
    wire [7:0] JA, floating;
    wire [39:0] moves;
    wire [6:0] seg;
    wire [3:0] an;
    wire dp;
    tictactoe dut(
`ifdef FULL
        .sw(sw), .RsRx(RsRx), .btnU(buttons[1]), .btnL(buttons[2]), .btnR(buttons[3]), .btnD(buttons[4]),
        .\history.cells.values.mem[0] (moves[3:0]),
        .\history.cells.values.mem[1] (moves[7:4]),
        .\history.cells.values.mem[2] (moves[11:8]),
        .\history.cells.values.mem[3] (moves[15:12]),
        .\history.cells.values.mem[4] (moves[19:16]),
        .\history.cells.values.mem[5] (moves[23:20]),
        .\history.cells.values.mem[6] (moves[27:24]),
        .\history.cells.values.mem[7] (moves[31:28]),
        .\history.cells.values.mem[8] (moves[35:32]),
        .\history.cells.values.mem[9] (moves[39:36]),
`endif
        .clk(clk), .btnC(buttons[0]), .JA(JA), .seg(seg), .dp(dp), .an(an), .\keypad_pads.floating (floating)
    );

    // Yosys joins each of these to the signal of that name when it flattens the design.
    (* hierconn *) wire [17:0] \dut.control.position ;
    (* hierconn *) wire [3:0] \dut.control.action , \dut.debouncer.repeats ;
    (* hierconn *) wire [1:0] \dut.win_checker.winner ;
    (* hierconn *) wire [7:0] \dut.debouncer.scan , \dut.debouncer.joined ;
    (* hierconn *) wire \dut.control.o_to_move , \dut.debouncer.scan_done , \dut.debouncer.press ;
    (* hierconn *) wire \dut.debouncer.locked ;
    wire [17:0] position = \dut.control.position ;
    wire [3:0] action = \dut.control.action ;
    wire [1:0] winner = \dut.win_checker.winner ;
    wire [7:0] pulled = ~floating;
    wire o_to_move = \dut.control.o_to_move ;

    // One and two cycles ago.
    reg [17:0] last_position = 0;
    reg [3:0] last_action = 0, older_action = 0, last_an = 15;
    reg [1:0] last_winner = 0;
    reg [7:0] last_cathodes = 255;
    reg last_o_to_move = 0;
    always @(posedge clk) begin
        {last_position, last_action, older_action} <= {position, action, last_action};
        {last_winner, last_o_to_move, last_an, last_cathodes} <= {winner, o_to_move, an, dp, seg};
    end

    // The game.
    function [8:0] cells_of(input [17:0] p, input player_2);
        integer i;
        for (i = 0; i < 9; i = i + 1) cells_of[i] = p[2 * i + player_2];
    endfunction
    function [3:0] count(input [8:0] c);
        count = c[0] + c[1] + c[2] + c[3] + c[4] + c[5] + c[6] + c[7] + c[8];
    endfunction
    function has_line(input [8:0] c);
        has_line = &c[2:0] | &c[5:3] | &c[8:6] | c[0] & c[3] & c[6] | c[1] & c[4] & c[7]
            | c[2] & c[5] & c[8] | c[0] & c[4] & c[8] | c[2] & c[4] & c[6];
    endfunction
    wire [8:0] x = cells_of(position, 0), o = cells_of(position, 1);
    wire [8:0] last_x = cells_of(last_position, 0), last_o = cells_of(last_position, 1);
    wire [8:0] new_x = x & ~last_x, new_o = o & ~last_o;
    wire tie = &(last_x | last_o) && !has_line(last_x) && !has_line(last_o);

    assign no_cell_holds_11 = (x & o) == 0;
    assign marks_stay = (last_position & ~position) == 0 || last_action == NEW_GAME || last_action == UNDO;
    assign turns_alternate = (new_x | new_o) == 0
        || (o_to_move != last_o_to_move && (last_o_to_move ? new_x : new_o) == 0);
    assign counts_balance = count(x) == count(o) + o_to_move;
    // The checker is a cycle behind. A game never has two winners, which would read as a tie.
    assign winner_is_right = !(has_line(x) && has_line(o))
        && winner == {has_line(last_o) || tie, has_line(last_x) || tie};
    assign winner_stays = last_winner == 0 || winner == last_winner || older_action == NEW_GAME;

    // The pins. That none of JA is driven high is asserted in pad.sv.
    assign one_wire_low = (pulled & (pulled - 1)) == 0 && (JA & pulled) == 0;
    assign one_digit_lit = an == 15 || an == 14 || an == 13 || an == 11 || an == 7;
    assign segments_change_in_the_dark = {dp, seg} == last_cathodes || (an == 15 && last_an == 15);

    // The debouncer. A release is 17 empty scans in a row.
    reg acted = 0;
    reg [4:0] empty_scans = 0;
    always @(posedge clk) begin
        if (\dut.debouncer.press ) acted <= 1;
        if (\dut.debouncer.scan_done ) begin
            empty_scans <= \dut.debouncer.scan != 0 ? 0 : empty_scans + 1;
            if (\dut.debouncer.scan == 0 && empty_scans == 16) acted <= 0;
        end
    end
    assign one_action_a_press = !(\dut.debouncer.press && acted);
    wire lemma_debouncer = acted == \dut.debouncer.locked && (\dut.debouncer.joined != 0
        ? empty_scans == 0 : !acted || empty_scans == \dut.debouncer.repeats + 5'd1);

`ifdef FULL
    (* hierconn *) wire [3:0] \dut.history.moves_made ;
    (* hierconn *) wire \dut.control.changed ;
    wire history_agrees;
    history replayed(
        .moves(moves),
        .made(\dut.history.moves_made ), .x(x), .o(o), .o_to_move(o_to_move), .agrees(history_agrees)
    );
    // The history is a cycle behind.
    wire lemma_history = history_agrees || \dut.control.changed ;
`else
    wire lemma_history = 1;
`endif

    assign all_hold = &{no_cell_holds_11, marks_stay, turns_alternate, counts_balance, winner_is_right,
        winner_stays, one_wire_low, one_digit_lit, segments_change_in_the_dark, one_action_a_press,
        lemma_debouncer, lemma_history};
endmodule
