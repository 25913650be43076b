<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>taut.interop</groupId>
  <artifactId>hessian-peer</artifactId>
  <version>0</version>
  <description>The Java side of ../hessian.sh.</description>

  <properties>
    <guava.version>33.4.0-jre</guava.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>${guava.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
      </plugin>
      <!-- The Hessian libraries share class names, so they are not dependencies: each run gets one jar. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <overWriteReleases>true</overWriteReleases>
              <artifactItems>
                <artifactItem>
                  <groupId>com.google.guava</groupId>
                  <artifactId>guava</artifactId>
                  <version>${guava.version}</version>
                  <destFileName>guava.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.dubbo</groupId>
                  <artifactId>hessian-lite</artifactId>
                  <version>4.0.5</version>
                  <destFileName>lite4.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>com.alibaba</groupId>
                  <artifactId>hessian-lite</artifactId>
                  <version>3.2.13</version>
                  <destFileName>lite3.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>com.caucho</groupId>
                  <artifactId>hessian</artifactId>
                  <version>4.0.66</version>
                  <destFileName>caucho.jar</destFileName>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
