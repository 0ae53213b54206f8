    // The classic design's part of properties.sv. The script makes ports of some registers.
    tictactoe dut(
        .clk(clk), .btnC(buttons[0]), .JA(JA), .seg(seg), .dp(dp), .an(an), .\matrix.pads.floating (floating),
        .\debouncer.repeats (repeats), .\debouncer.locked (locked)
    );

    // Yosys joins each of these to the signal of that name when it flattens the design. A
    // register would lose its power-on value that way.
    (* hierconn *) wire [17:0] \dut.control.position ;
    (* hierconn *) wire [3:0] \dut.control.action ;
    (* hierconn *) wire \dut.control.o_to_move ;
    (* hierconn *) wire \dut.control.refused ;
    (* hierconn *) wire [1:0] \dut.win_checker.winner ;
    (* hierconn *) wire [7:0] \dut.debouncer.scan ;
    (* hierconn *) wire [7:0] \dut.debouncer.joined ;
    (* hierconn *) wire \dut.debouncer.scan_done ;
    (* hierconn *) wire \dut.debouncer.press ;
    assign position = \dut.control.position ;
    assign action = \dut.control.action ;
    assign o_to_move = \dut.control.o_to_move ;
    assign refused = \dut.control.refused ;
    assign winner = \dut.win_checker.winner ;
    assign scan = \dut.debouncer.scan ;
    assign last_scan = \dut.debouncer.joined ;
    assign scan_done = \dut.debouncer.scan_done ;
    assign press = \dut.debouncer.press ;

    assign more_claims = 6'b111111;
    assign more_covers = 2'b11;
