// 01 or 10 if that player has a line, and 11 for a tie.
module win_check (
    input  logic [17:0] position,
    output logic  [1:0] winner
);
    logic [1:0] c1, c2, c3, c4, c5, c6, c7, c8, c9, lines;
    assign {c9, c8, c7, c6, c5, c4, c3, c2, c1} = position;

    // FAULT: the bottom row is 7, 8, 9.
    assign lines = (c1 & c2 & c3) | (c4 & c5 & c6) | (c1 & c8 & c9)
                 | (c1 & c4 & c7) | (c2 & c5 & c8) | (c3 & c6 & c9)
                 | (c1 & c5 & c9) | (c3 & c5 & c7);
    assign winner = lines != 0 ? lines : {2{c1 && c2 && c3 && c4 && c5 && c6 && c7 && c8 && c9}};
endmodule
