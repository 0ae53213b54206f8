// Sends back what it receives at 9600 baud, with small letters made capital. Up to 15 bytes wait
// in a queue. The LEDs show the last byte.
`include "baud.vh"
module echo (
    input            clk,
    input            rx,
    output           tx,
    output reg [7:0] led = 0
);
    reg [1:0] line = 2'b11;
    always @(posedge clk) line <= {line[0], rx};

    reg [7:0] queue [0:15];
    reg [3:0] head = 0, tail = 0;

    // The bits that are still to come, and the cycles until the middle of the next one.
    reg  [3:0] to_receive = 0;
    reg [13:0] until_sample = 0;
    reg  [7:0] received = 0;
    wire is_small = received >= "a" && received <= "z";

    always @(posedge clk)
        if (to_receive == 0) begin
            if (!line[1]) to_receive <= 10;
            until_sample <= `CYCLES_PER_BIT / 2;
        end else if (until_sample != 0) until_sample <= until_sample - 1;
        else begin
            until_sample <= `CYCLES_PER_BIT - 1;
            to_receive <= to_receive - 1;
            received <= {line[1], received[7:1]};
            if (to_receive == 1) begin
                led <= received;
                queue[head] <= is_small ? received - 32 : received;
                head <= head + 1;
            end
        end

    reg  [3:0] to_send = 0;
    reg [13:0] cycles = 0;
    reg  [8:0] frame = 9'h1ff;
    assign tx = frame[0];

    always @(posedge clk)
        if (to_send == 0) begin
            if (head != tail) begin
                frame <= {queue[tail], 1'b0};
                tail <= tail + 1;
                to_send <= 10;
            end
        end else if (cycles < `CYCLES_PER_BIT - 1) cycles <= cycles + 1;
        else begin
            cycles <= 0;
            frame <= {1'b1, frame[8:1]};
            to_send <= to_send - 1;
        end
endmodule
