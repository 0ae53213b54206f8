// 640x480 at 60 Hz: a ball that bounces over a pattern whose colour changes at every pixel.
// The switches give the ball's colour, and BTNC puts it back in the corner.
module bouncing_ball (
    input         clk,
    input         btnC,
    input  [11:0] sw,
    output  [3:0] vgaRed,
    output  [3:0] vgaGreen,
    output  [3:0] vgaBlue,
    output reg    Hsync = 1,
    output reg    Vsync = 1
);
    localparam WIDTH = 640, H_FRONT = 16, H_SYNC = 96, H_BACK = 48;
    localparam HEIGHT = 480, V_FRONT = 10, V_SYNC = 2, V_BACK = 33;
    localparam SIZE = 16;

    reg [1:0] phase = 0;
    always @(posedge clk) phase <= phase + 1;
    wire pixel_clock = phase[1];

    reg [9:0] x = 0, y = 0;
    wire line_ends = x == WIDTH + H_FRONT + H_SYNC + H_BACK - 1;
    wire frame_ends = line_ends && y == HEIGHT + V_FRONT + V_SYNC + V_BACK - 1;
    always @(posedge pixel_clock) begin
        x <= line_ends ? 0 : x + 1;
        if (line_ends) y <= frame_ends ? 0 : y + 1;
    end

    reg [9:0] left = 0, top = 0;
    reg signed [9:0] across = 2, down = 2;
    always @(posedge pixel_clock)
        if (btnC) {left, top, across, down} <= {10'd0, 10'd0, 10'd2, 10'd2};
        else if (frame_ends) begin
            left <= left + across;
            top <= top + down;
            if (across > 0 ? left == WIDTH - SIZE - 2 : left == 2) across <= -across;
            if (down > 0 ? top == HEIGHT - SIZE - 2 : top == 2) down <= -down;
        end

    reg [SIZE-1:0] shape [0:SIZE-1];
    initial $readmemb("ball.mem", shape);
    wire [9:0] column = x - left, row = y - top;
    wire on_ball = column < SIZE && row < SIZE && shape[row[3:0]][column[3:0]];

    reg [11:0] colour = 0;
    assign {vgaRed, vgaGreen, vgaBlue} = colour;
    always @(posedge pixel_clock) begin
        Hsync <= !(x >= WIDTH + H_FRONT && x < WIDTH + H_FRONT + H_SYNC);
        Vsync <= !(y >= HEIGHT + V_FRONT && y < HEIGHT + V_FRONT + V_SYNC);
        if (x >= WIDTH || y >= HEIGHT) colour <= 0;
        else if (on_ball) colour <= ~sw;
        else colour <= {1'b0, x[9:7], 1'b0, y[8:6], x[3:0] ^ y[3:0]};
    end
endmodule
