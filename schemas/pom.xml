<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>schemas</artifactId>
  <description>The Avro records, their serde and the topic names: all that a consumer needs.</description>

  <properties>
    <library.skip>false</library.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Avro looks only at a file's own date, and would keep classes whose imported IDL has changed or gone. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>drop-stale-classes</id>
            <phase>initialize</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <dependset>
                  <srcfileset dir="${project.basedir}" includes="pom.xml,src/main/avro/*,src/main/templates/*"/>
                  <targetfileset dir="${project.build.directory}/generated-sources/avro"/>
                </dependset>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.avro</groupId>
        <artifactId>avro-maven-plugin</artifactId>
        <version>${avro.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>idl</goal>
            </goals>
            <configuration>
              <stringType>String</stringType>
              <createSetters>true</createSetters>
              <recordSpecificClass>effectledger.schemas.binary.BinaryRecord</recordSpecificClass>
              <templateDirectory>${project.basedir}/src/main/templates/</templateDirectory>
              <createNullSafeAnnotations>true</createNullSafeAnnotations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
