package taut.bench;

import com.alibaba.com.caucho.hessian.io.Hessian2Input;
import com.alibaba.com.caucho.hessian.io.Hessian2Output;
import com.alibaba.com.caucho.hessian.io.SerializerFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/**
 * Encodes and decodes one case. Each case has streams of its own: resetting one
 * clears its whole table of references, so a large case would slow a small one.
 */
final class Codec {
    private static final SerializerFactory FACTORY = new SerializerFactory();

    private final Class<?> type;
    private final ByteArrayInputStream source;
    private final ByteArrayOutputStream sink = new ByteArrayOutputStream();
    private final Hessian2Input in;
    private final Hessian2Output out = new Hessian2Output(sink);
    private final Object value;

    Codec(Class<?> type, byte[] data) throws IOException {
        this.type = type;
        source = new ByteArrayInputStream(data);
        in = new Hessian2Input(source);
        in.setSerializerFactory(FACTORY);
        out.setSerializerFactory(FACTORY);
        value = decode();
    }

    Object decode() throws IOException {
        source.reset();
        in.reset();
        return type.cast(in.readObject(type));
    }

    byte[] encode() throws IOException {
        return encode(value);
    }

    byte[] echo() throws IOException {
        return encode(decode());
    }

    private byte[] encode(Object v) throws IOException {
        sink.reset();
        out.reset();
        out.writeObject(v);
        out.flushBuffer();
        return sink.toByteArray();
    }
}
