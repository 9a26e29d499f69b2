<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The ledger command: arguments, printing and wiring.</description>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>server</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>processor</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>client</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>test-stack</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>random-fights</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-heading-anchor</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <!-- What "ledger demo" plays. -->
        <directory>../examples</directory>
        <targetPath>effectledger/cli/command/operate</targetPath>
        <includes>
          <include>arena/rules.yaml</include>
          <include>arena/*.jsonl</include>
          <include>shootout/rules.yaml</include>
          <include>shootout/*.jsonl</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <!-- These tests spend much of their time waiting for brokers to start and groups to settle. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
          <!-- ProcessTest and FaultTest each keep two cores busy. In this order they run beside tests that wait. -->
          <runOrder>alphabetical</runOrder>
          <argLine>${test.jvm.flags} -Dfork=${surefire.forkNumber}</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
