package interop;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** The Hessian library on the class path. Reflection lets one build serve them all. */
enum Library {
  LITE4,
  /** LITE4 with its compact mode for java.time. */
  COMPACT,
  LITE3,
  CAUCHO;

  private Class<?> load(String name) throws ClassNotFoundException {
    if (this == COMPACT) {
      System.setProperty("com.caucho.hessian.io.java.time.serializer.compactMode", "true");
    }
    return Class.forName((this == CAUCHO ? "" : "com.alibaba.") + "com.caucho.hessian.io." + name);
  }

  private Object open(String name, Class<?> streamType, Object stream) throws ReflectiveOperationException {
    Class<?> type = load(name);
    Class<?> factory = load("SerializerFactory");
    Object opened = type.getConstructor(streamType).newInstance(stream);
    type.getMethod("setSerializerFactory", factory).invoke(opened, factory.getConstructor().newInstance());
    return opened;
  }

  /** Writes the values as one stream. */
  byte[] write(List<Object> values) throws ReflectiveOperationException {
    var bytes = new ByteArrayOutputStream();
    Object out = open("Hessian2Output", OutputStream.class, bytes);
    for (Object value : values) {
      out.getClass().getMethod("writeObject", Object.class).invoke(out, value);
    }
    out.getClass().getMethod("flush").invoke(out);
    return bytes.toByteArray();
  }

  /** Reads that many values. No type is declared, so the wire form alone decides. */
  List<Object> read(byte[] bytes, int count) throws ReflectiveOperationException {
    Object in = open("Hessian2Input", InputStream.class, new ByteArrayInputStream(bytes));
    var values = new ArrayList<Object>();
    while (values.size() < count) {
      values.add(in.getClass().getMethod("readObject").invoke(in));
    }
    if (!(Boolean) in.getClass().getMethod("isEnd").invoke(in)) {
      throw new IllegalStateException("bytes are left over");
    }
    return values;
  }
}
