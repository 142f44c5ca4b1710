<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="true">
    <display-name>QVD viewer</display-name>
    <servlet>
        <servlet-name>viewer</servlet-name>
        <servlet-class>io.github.nifiqvd.viewer.ViewerServlet</servlet-class>
    </servlet>
    <servlet-mapping>
        <servlet-name>viewer</servlet-name>
        <url-pattern>/*</url-pattern>
    </servlet-mapping>
</web-app>
