package taut.bench;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * Times hessian-lite for the Go benchmark, which sends a command on each line
 * and gets a line back. Bytes are in base64, and times in nanoseconds.
 *
 * <pre>
 * version                 names the virtual machine
 * load CASE CLASS BYTES   keeps the bytes and their value
 * echo CASE               decodes the bytes, and answers with the value's encoding
 * encode CASE TIME        works for that long, and answers with the CPU time of a call
 * decode CASE TIME        likewise
 * </pre>
 */
public final class Main {
    private final Map<String, Codec> cases = new HashMap<>();

    private Main() {}

    /** Answers commands until the input ends. */
    public static void main(String[] args) throws Exception {
        Main main = new Main();
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line; (line = commands.readLine()) != null; ) {
            System.out.println(main.answer(line.split(" ")));
        }
    }

    private Object answer(String[] words) throws Exception {
        return switch (words[0]) {
            case "version" -> System.getProperty("java.vm.name") + " " + Runtime.version();
            case "load" -> {
                cases.put(words[1], new Codec(Class.forName(words[2]), Base64.getDecoder().decode(words[3])));
                yield "ok";
            }
            case "echo" -> Base64.getEncoder().encodeToString(cases.get(words[1]).echo());
            case "encode" -> Clock.nanosPerCall(cases.get(words[1])::encode, Long.parseLong(words[2]));
            case "decode" -> Clock.nanosPerCall(cases.get(words[1])::decode, Long.parseLong(words[2]));
            default -> throw new IllegalArgumentException("unknown command " + words[0]);
        };
    }
}
